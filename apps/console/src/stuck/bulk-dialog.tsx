import { type Schemas, unwrap } from '@app/client';
import { Button, Modal, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.js';
import { ACTIONS, type Escalation } from '../cluster/actions.js';
import { ConfirmDialog } from '../ui/confirm-dialog.js';
import { Loaded } from '../ui/loaded.js';
import { Notice } from '../ui/notice.js';
import { Quiet } from '../ui/page.js';
import { Prose } from '../ui/prose.js';
import { Tag } from '../ui/tags.js';
import { counted, formatCount, type Tone } from '../ui/words.js';
import classes from './stuck.module.css';

export type Targets = Pick<Schemas['BulkEscalation'], 'clusterIds' | 'selector'>;
type Item = Schemas['BulkEscalationResult']['items'][number];

const LISTED = 500;

async function escalate(body: Schemas['BulkEscalation']): Promise<Item[]> {
  return (await unwrap(api.POST('/v1/admin/escalations', { body }))).items;
}

function Verdicts({ title, items, tone }: { title: string; items: Item[]; tone: Tone }): ReactNode {
  if (items.length === 0) return null;
  return (
    <div>
      <Tag tone={tone}>
        {title}: {formatCount(items.length)}
      </Tag>
      <ul className={classes.verdicts} aria-label={title} tabIndex={0}>
        {items.slice(0, LISTED).map(({ clusterId, name, error }) => (
          <li key={clusterId} data-refused={error && true}>
            <b>{name ?? clusterId}</b>
            {error && (
              <Quiet>
                <Prose text={error.detail} />
              </Quiet>
            )}
          </li>
        ))}
        {items.length > LISTED && <li>and {formatCount(items.length - LISTED)} more</li>}
      </ul>
    </div>
  );
}

const refusedOf = (items: Item[]): Item[] => items.filter(({ error }) => error);

interface Props {
  action: Escalation;
  targets: Targets;
  onSent: () => void;
  onClose: () => void;
}

/** Previews an escalation with a dry run, then sends it to exactly the clusters that the preview accepted. */
export function BulkDialog({ action, targets, onSent, onClose }: Props): ReactNode {
  const { verb, effect, loss } = ACTIONS[action];
  const [outcome, setOutcome] = useState<Item[]>();
  const preview = useQuery({
    queryKey: ['preview', action, targets],
    queryFn: () => escalate({ ...targets, action, reason: 'Preview', dryRun: true }),
    // What the user has read must not change under them.
    staleTime: 'static',
    gcTime: 0,
  });
  const accepted = preview.data?.filter(({ error }) => !error) ?? [];
  const clusters = counted(accepted.length, 'cluster');

  const run = async (reason: string): Promise<string | undefined> => {
    const items = await escalate({
      action,
      reason,
      dryRun: false,
      clusterIds: accepted.map(({ clusterId }) => clusterId),
    });
    onSent();
    if (items.every(({ error }) => !error)) return `${verb} was accepted for ${clusters}.`;
    setOutcome(items);
  };

  if (outcome) {
    return (
      <Modal opened title={`${verb} was not accepted for every cluster`} onClose={onClose}>
        <Stack>
          <Notice tone="warn">
            {counted(refusedOf(outcome).length, 'cluster')} changed after the preview. The rest were accepted.
          </Notice>
          <Verdicts title="Refused" tone="warn" items={refusedOf(outcome)} />
          <Button onClick={onClose}>Done</Button>
        </Stack>
      </Modal>
    );
  }
  const phrase =
    accepted.length === 1 && accepted[0]?.name ? accepted[0].name : `${action} ${accepted.length} clusters`;
  const isPossible = accepted.length > 0;
  return (
    <ConfirmDialog
      title={`${verb} the selected deletions`}
      verb={isPossible ? `${verb} ${clusters}` : verb}
      loss={loss && isPossible ? { what: loss, phrase } : undefined}
      needsReason={isPossible}
      blocked={!isPossible}
      run={run}
      onClose={onClose}
    >
      <Text size="sm">For each cluster: {effect}</Text>
      <Loaded query={preview}>
        {(items) => (
          <>
            <Text size="sm" role="status">
              <b>Dry run:</b> {formatCount(accepted.length)} of {counted(items.length, 'cluster')} would accept it.
              Nothing has been sent.
            </Text>
            <Verdicts title={`Will ${action}`} tone={loss ? 'bad' : 'good'} items={accepted} />
            {[...new Set(accepted.flatMap(({ note }) => note ?? []))].map((note) => (
              <Notice key={note} tone="warn">
                For {counted(accepted.filter((item) => item.note === note).length, 'cluster')}: {note}
              </Notice>
            ))}
            <Verdicts title="Left out" tone="plain" items={refusedOf(items)} />
          </>
        )}
      </Loaded>
    </ConfirmDialog>
  );
}
