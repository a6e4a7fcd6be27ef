import type { Schemas } from '@app/client';
import { Progress, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { nameColumn } from '../ui/cluster-cells.js';
import type { Column } from '../ui/data-table.js';
import { Chips, Tag } from '../ui/tags.js';
import { formatCount, inWords, sum, type Tone } from '../ui/words.js';

type Rollout = Schemas['Rollout'];

export const CLUSTER_STATUSES = ['succeeded', 'failed', 'skipped', 'running', 'waiting'] as const;

const TONES: Record<Rollout['status'] | Schemas['RolloutClusterStatus'], Tone> = {
  waiting: 'plain',
  running: 'busy',
  paused: 'warn',
  halted: 'bad',
  failed: 'bad',
  done: 'good',
  succeeded: 'good',
  skipped: 'rest',
  cancelled: 'plain',
};

export function StatusTag({ status }: { status: keyof typeof TONES }): ReactNode {
  return <Tag tone={TONES[status]}>{inWords(status)}</Tag>;
}

/** The words say all that the bar shows. */
export function RolloutProgress({ counts }: Pick<Rollout, 'counts'>): ReactNode {
  const present = CLUSTER_STATUSES.filter((status) => counts[status] > 0);
  const total = sum(Object.values(counts));
  return (
    <Stack gap={4} w="100%" miw={180}>
      <Progress.Root aria-hidden>
        {present
          .filter((status) => status !== 'waiting')
          .map((status) => (
            <Progress.Section key={status} value={(100 * counts[status]) / total} color={`var(--${TONES[status]})`} />
          ))}
      </Progress.Root>
      {present.map((status) => `${formatCount(counts[status])} ${status}`).join(', ') || 'No cluster was selected'}
    </Stack>
  );
}

function settingsIn(value: unknown, path: string): string[] {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    return [`${path}: ${typeof value === 'string' ? value : JSON.stringify(value)}`];
  return Object.entries(value).flatMap(([key, each]) => settingsIn(each, path ? `${path}.${key}` : key));
}

export function changeOf({ patch }: Rollout): string {
  return patch ? settingsIn(patch, '').join(', ') : "To the plan's current revision";
}

export function Selector({ selector }: Pick<Rollout, 'selector'>): ReactNode {
  const filters = Object.entries(selector).flatMap(([key, value]) =>
    [value].flat().map((each) => `${key}: ${String(each)}`),
  );
  return filters.length > 0 ? <Chips values={filters} /> : 'Every live cluster';
}

export const clusterColumn: Column<Schemas['RolloutCluster'] | Schemas['PreviewedCluster']> = {
  title: 'Cluster',
  lead: true,
  cell: (row) => nameColumn.cell({ ...row, id: row.clusterId }),
};
