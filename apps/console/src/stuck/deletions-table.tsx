import type { Cluster, Schemas } from '@app/client';
import { Button, Checkbox, Group, Paper, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { ACTIONS, type Escalation } from '../cluster/actions.js';
import { roleObstacle } from '../session/roles.js';
import { useMe } from '../session/session.js';
import { nameColumn, NextStep, requestedColumn, stateColumn } from '../ui/cluster-cells.js';
import { type Column, DataTable } from '../ui/data-table.js';
import { GuardedButton } from '../ui/guarded-button.js';
import { CauseTag, Chips } from '../ui/tags.js';
import { BulkDialog, type Targets } from './bulk-dialog.js';

const BULK_ACTIONS: Escalation[] = ['retry', 'unblock', 'hold', 'resume', 'restore', 'purge', 'force'];

const COLUMNS: Column<Cluster>[] = [
  nameColumn,
  stateColumn,
  {
    title: 'Cause',
    cell: ({ attention, shoot }) => (
      <Stack gap={4} align="flex-start">
        {attention && <CauseTag reason={attention.reason} />}
        <Chips values={shoot?.lastErrors.flatMap(({ codes = [] }) => codes) ?? []} />
      </Stack>
    ),
  },
  { title: 'Next step', cell: (cluster) => <NextStep cluster={cluster} /> },
  requestedColumn,
];

interface Props {
  page: Schemas['DeletionList'];
  selector: Schemas['DeletionSelector'];
  isPaged: boolean;
  stale: boolean;
}

export function DeletionsTable({ page: { items }, selector, isPaged, stale }: Props): ReactNode {
  const me = useMe();
  const [ticked, setTicked] = useState<string[] | 'all that match'>([]);
  const [bulk, setBulk] = useState<{ action: Escalation; targets: Targets } | null>(null);
  const shown = items.map(({ id }) => id);
  const everything = ticked === 'all that match';
  // A row that has left the list is no longer selected.
  const clusterIds = everything ? shown : shown.filter((id) => ticked.includes(id));
  const wholePage = clusterIds.length === shown.length;
  const obstacle = roleObstacle(me, 'operator') ?? (clusterIds.length === 0 ? 'Select some deletions first.' : null);

  const selectColumn: Column<Cluster> = {
    title: 'Select',
    header: null,
    lead: true,
    narrow: true,
    cell: ({ id, name }) => (
      <Checkbox
        aria-label={`Select ${name}`}
        checked={clusterIds.includes(id)}
        onChange={({ target }) =>
          setTicked(target.checked ? [...clusterIds, id] : clusterIds.filter((other) => other !== id))
        }
      />
    ),
  };
  return (
    <>
      {items.length > 0 && (
        <>
          <Paper withBorder px={14} py={8} role="group" aria-label="Bulk actions">
            <Group justify="space-between" gap="xs">
              <Group gap="sm">
                <Checkbox
                  aria-label="Select this page"
                  checked={wholePage}
                  indeterminate={!wholePage && clusterIds.length > 0}
                  onChange={() => setTicked(wholePage ? [] : shown)}
                />
                <Text size="sm" fw={600} role="status">
                  {everything ? 'All that match are' : clusterIds.length || 'None'} selected
                </Text>
                {isPaged && wholePage && !everything && (
                  <Button size="xs" variant="default" onClick={() => setTicked('all that match')}>
                    Select every page
                  </Button>
                )}
              </Group>
              <Group gap={6}>
                {BULK_ACTIONS.map((action) => (
                  <GuardedButton
                    key={action}
                    size="xs"
                    variant="default"
                    c={ACTIONS[action].loss && !obstacle ? 'var(--bad)' : undefined}
                    obstacle={obstacle}
                    onClick={() => setBulk({ action, targets: everything ? { selector } : { clusterIds } })}
                  >
                    {ACTIONS[action].verb}
                  </GuardedButton>
                ))}
              </Group>
            </Group>
          </Paper>
          <DataTable label="Deletions" columns={[selectColumn, ...COLUMNS]} rows={items} stale={stale} />
        </>
      )}
      {bulk && <BulkDialog {...bulk} onSent={() => setTicked([])} onClose={() => setBulk(null)} />}
    </>
  );
}
