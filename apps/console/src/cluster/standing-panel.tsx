import type { Cluster } from '@app/client';
import { Stack, VisuallyHidden } from '@mantine/core';
import { Check, Minus, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useClock } from '../api/clock.js';
import { NextStep } from '../ui/cluster-cells.js';
import { Notice } from '../ui/notice.js';
import { Panel, Quiet } from '../ui/page.js';
import { Ago, Countdown } from '../ui/time.js';
import { type Tone } from '../ui/words.js';
import { isClosed } from './actions.js';
import { Approvals } from './approvals.js';
import classes from './cluster.module.css';
import { graceIsOver, ladderOf, type Rung } from './ladder.js';
import { Operation } from './operation.js';

function toneOf({ name, status }: Rung): Tone {
  if (status === 'ahead' || status === 'skipped') return 'plain';
  if (name === 'force' || name === 'attention') return 'bad';
  return status === 'done' ? 'good' : 'busy';
}

function RungItem({ rung }: { rung: Rung }): ReactNode {
  const { name, title, status, note, at } = rung;
  const isDeadline = name === 'retention' || name === 'grace';
  return (
    <li data-status={status} data-tone={toneOf(rung)} aria-current={status === 'current' ? 'step' : undefined}>
      <span className={classes.mark}>
        {status === 'done' && <Check size={14} strokeWidth={3} />}
        {status === 'skipped' && <Minus size={14} />}
        {name === 'attention' && <TriangleAlert size={13} />}
      </span>
      <b>
        {title}
        <VisuallyHidden>, {status}</VisuallyHidden>
      </b>
      <Quiet>
        {note && <div>{note}</div>}
        {at && (
          <div>
            {isDeadline ? (
              <>
                ends <Countdown to={at} />
              </>
            ) : (
              <Ago at={at} />
            )}
          </div>
        )}
      </Quiet>
    </li>
  );
}

/** Every brake by name, and whatever else the next step waits for. A refusal by the garden is shown as an error. */
function Waits({ cluster: { deletion } }: { cluster: Cluster }): ReactNode {
  const waits = [...(deletion?.brakes ?? []), ...(deletion?.nextStep?.waitsFor ?? [])];
  const messages = new Set(waits.filter(({ type }) => type !== 'garden').map(({ message }) => message));
  if (messages.size === 0) return null;
  return (
    <Notice tone="warn" role="status" title="What this deletion waits for">
      {[...messages].map((message) => (
        <div key={message}>{message}</div>
      ))}
    </Notice>
  );
}

function outlookOf(cluster: Cluster): ReactNode {
  const { deletion, deletionProtection, expiresAt } = cluster;
  if (isClosed(cluster)) return null;
  if (deletion)
    return (
      <>
        {deletion.nextStep && 'Next: '}
        <NextStep cluster={cluster} units={3} />
      </>
    );
  if (cluster.shoot?.expiresAt && (deletionProtection || !expiresAt || cluster.shoot.expiresAt < expiresAt))
    return (
      <>
        Gardener deletes it <Countdown to={cluster.shoot.expiresAt} units={3} />
      </>
    );
  if (deletionProtection) return 'Protected from deletion';
  return (
    expiresAt && (
      <>
        Expires <Countdown to={expiresAt} units={3} />
      </>
    )
  );
}

/** Where a cluster stands: on the deletion ladder, or in its latest operation. */
export function StandingPanel({ cluster }: { cluster: Cluster }): ReactNode {
  const isOverdue = useClock((now) => graceIsOver(cluster, now));
  const ladder = ladderOf(cluster, isOverdue);
  const outlook = outlookOf(cluster);
  if (!cluster.deletion && (isClosed(cluster) || (!cluster.operation && !outlook))) return null;
  const aside = outlook && (
    <span
      role="timer"
      className={classes.outlook}
      data-tone={cluster.deletion?.nextStep?.action === 'force' ? 'bad' : 'plain'}
    >
      {outlook}
    </span>
  );
  return (
    <Panel title={cluster.deletion ? 'Deletion ladder' : 'Status'} aside={aside}>
      <Stack>
        {ladder.length > 0 && (
          <ol className={classes.ladder}>
            {ladder.map((rung) => (
              <RungItem key={rung.name} rung={rung} />
            ))}
          </ol>
        )}
        <Waits cluster={cluster} />
        <Approvals cluster={cluster} />
        <Operation cluster={cluster} />
      </Stack>
    </Panel>
  );
}
