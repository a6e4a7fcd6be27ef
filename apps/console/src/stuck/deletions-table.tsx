import type { Cluster, Schemas } from '@app/client';
import { Checkbox, Group, Paper, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { ACTIONS, type Escalation } from '../cluster/actions.js';
import { useRoleObstacle } from '../session/roles.js';
import { nameColumn, NextStep, requestedColumn, stateColumn } from '../ui/cluster-cells.js';
import { type Column, DataTable } from '../ui/data-table.js';
import { SmallButton } from '../ui/buttons.js';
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
  const [ticked, setTicked] = useState<string[] | 'all that match'>([]);
  const [bulk, setBulk] = useState<{ action: Escalation; targets: Targets } | null>(null);
  const shown = items.map(({ id }) => id);
  const everything = ticked === 'all that match';
  // A row that has left the list is no longer selected.
  const clusterIds = everything ? shown : shown.filter((id) => ticked.includes(id));
  const wholePage = clusterIds.length === shown.length;
  const obstacle = useRoleObstacle('operator') ?? (clusterIds.length === 0 ? 'Select some deletions first.' : null);

  const selectColumn: Column<Cluster> = {
    title: 'Select',
    hideTitle: true,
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
                  <SmallButton onClick={() => setTicked('all that match')}>Select every page</SmallButton>
                )}
              </Group>
              <Group gap={6}>
                {BULK_ACTIONS.map((action) => (
                  <SmallButton
                    key={action}
                    c={ACTIONS[action].loss && !obstacle ? 'var(--bad)' : undefined}
                    obstacle={obstacle}
                    onClick={() => setBulk({ action, targets: everything ? { selector } : { clusterIds } })}
                  >
                    {ACTIONS[action].verb}
                  </SmallButton>
                ))}
              </Group>
            </Group>
          </Paper>
          <DataTable label="Deletions" columns={[selectColumn, ...COLUMNS]} rows={items} rowKey="id" stale={stale} />
        </>
      )}
      {bulk && <BulkDialog {...bulk} onSent={() => setTicked([])} onClose={() => setBulk(null)} />}
    </>
  );
}
