import type { Cluster } from '@app/client';
import { Button, Text } from '@mantine/core';
import { Ban } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { LiftDialog } from '../pauses/lift-dialog.js';
import { Panel, Quiet, Rows } from '../ui/page.js';
import { Prose } from '../ui/prose.js';
import { ActionDialog } from './action-dialog.js';
import { ACTIONS, type Diagnosis, type Offer, offersFor } from './actions.js';
import classes from './cluster.module.css';

function OfferRow({ offer, onChoose }: { offer: Offer; onChoose: () => void }): ReactNode {
  const id = useId();
  const { verb, effect, loss } = ACTIONS[offer.name];
  const { obstacle, suggested, detail } = offer;
  return (
    <li className={classes.offer}>
      <Button
        size="xs"
        variant={suggested ? 'filled' : 'default'}
        c={loss && !obstacle ? 'var(--bad)' : undefined}
        data-suggested={suggested || undefined}
        data-disabled={obstacle ? true : undefined}
        aria-disabled={obstacle !== null}
        aria-describedby={id}
        onClick={obstacle ? undefined : onChoose}
      >
        {verb}
      </Button>
      <Quiet>
        <span id={id}>
          {obstacle && <Ban size={11} className={classes.inline} />}
          <Prose text={obstacle ?? detail ?? effect} />
        </span>
      </Quiet>
    </li>
  );
}

export function ActionsPanel({ cluster, diagnosis }: { cluster: Cluster; diagnosis?: Diagnosis }): ReactNode {
  const offers = offersFor(cluster, diagnosis);
  const [chosen, setChosen] = useState<Offer | null>(null);
  return (
    <Panel title="Actions" order={2}>
      {offers.length === 0 && (
        <Text size="sm" c="dimmed">
          The cluster is {cluster.state}. Only its history is kept.
        </Text>
      )}
      <Rows>
        {offers.map((offer) => (
          <OfferRow
            key={offer.name + offer.finalizer + offer.pauseId}
            offer={offer}
            onChoose={() => setChosen(offer)}
          />
        ))}
      </Rows>
      {chosen?.pauseId && <LiftDialog id={chosen.pauseId} onClose={() => setChosen(null)} />}
      {chosen && !chosen.pauseId && (
        <ActionDialog
          cluster={cluster}
          name={chosen.name}
          finalizer={chosen.finalizer}
          onClose={() => setChosen(null)}
        />
      )}
    </Panel>
  );
}
