import { type Schemas, unwrap } from '@app/client';
import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.js';
import { ACTIONS, type Escalation } from '../cluster/actions.js';
import { ConfirmDialog } from '../ui/confirm-dialog.js';
import { Loaded } from '../ui/loaded.js';
import { Notice } from '../ui/notice.js';
import { Quiet, Rows } from '../ui/page.js';
import { Tag } from '../ui/tags.js';
import { counted, formatCount } from '../ui/words.js';
import classes from './stuck.module.css';

export type Targets = Pick<Schemas['BulkEscalation'], 'clusterIds' | 'selector'>;
type Item = Schemas['BulkEscalationResult']['items'][number];

const LISTED = 200;

async function escalate(body: Schemas['BulkEscalation']): Promise<Item[]> {
  return (await unwrap(api.POST('/v1/admin/escalations', { body }))).items;
}

/** Each cluster with its verdict, the refusals first. */
function Verdicts({ items, label, yes, no }: { items: Item[]; label: string; yes: string; no: string }): ReactNode {
  const sorted = items.toSorted((a, b) => Number(!a.error) - Number(!b.error));
  return (
    <div className={classes.verdicts} role="group" aria-label={label} tabIndex={0}>
      <Rows>
        {sorted.slice(0, LISTED).map(({ clusterId, name, error }) => (
          <li key={clusterId}>
            <Group justify="space-between">
              <Text size="sm" fw={600}>
                {name ?? clusterId}
              </Text>
              <Tag tone={error ? 'warn' : 'good'}>{error ? no : yes}</Tag>
            </Group>
            {error && <Quiet>{error.detail}</Quiet>}
          </li>
        ))}
        {items.length > LISTED && <li>and {formatCount(items.length - LISTED)} more</li>}
      </Rows>
    </div>
  );
}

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
            {counted(outcome.filter(({ error }) => error).length, 'cluster')} changed after the preview.
          </Notice>
          <Verdicts items={outcome} label="Outcome" yes="Accepted" no="Refused" />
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
      loss={loss && isPossible ? { what: `For each cluster: ${loss}`, phrase } : undefined}
      needsReason={isPossible}
      blocked={!isPossible}
      run={run}
      onClose={onClose}
    >
      <Text size="sm">{effect}</Text>
      <Loaded query={preview}>
        {(items) => (
          <>
            <Text size="sm" role="status">
              <b>Dry run:</b> {formatCount(accepted.length)} of {counted(items.length, 'cluster')} would accept it.
              Nothing has been sent.
            </Text>
            <Verdicts items={items} label="Preview" yes={`Will ${action}`} no="Left out" />
          </>
        )}
      </Loaded>
    </ConfirmDialog>
  );
}
