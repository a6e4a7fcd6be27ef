import { type Cluster, standstillOf } from '@app/client';
import { Anchor, Group } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Column } from './data-table.js';
import { Quiet } from './page.js';
import { StateTag, Tag } from './tags.js';
import { Ago, Countdown } from './time.js';
import { inWords } from './words.js';

export function ClusterLink({ id, name }: { id: string; name: string }): ReactNode {
  return (
    <Anchor inherit fw={600} renderRoot={(props) => <Link to="/clusters/$id" params={{ id }} {...props} />}>
      {name}
    </Anchor>
  );
}

const WAITS: Partial<Record<string, string>> = {
  hold: 'a hold',
  pause: 'a pause',
  gardener: 'Gardener',
  cleaners: 'the Cleaners',
  garden: 'the garden',
};

/** Such as "Force in 9m 12s". The api gives a step a time only if nothing else stops it. */
export function NextStep({ cluster, units }: { cluster: Cluster; units?: number }): ReactNode {
  const { deletion, closedAt } = cluster;
  if (!deletion || closedAt) return null;
  if (!deletion.nextStep) return <span>{standstillOf(cluster)}</span>;
  const { action, at, waitsFor } = deletion.nextStep;
  const waits = [...new Set(waitsFor.map(({ type }) => WAITS[type] ?? type))].join(' and ');
  return (
    <span>
      {inWords(action)} {at && waits && 'again '}
      {at ? <Countdown to={at} units={units} /> : waits ? `waits for ${waits}` : 'now'}
    </span>
  );
}

/** The hold and the pauses on a deletion, whichever step they stop. */
export function BrakeTags({ cluster: { hold, deletion } }: { cluster: Cluster }): ReactNode {
  return (
    <>
      {hold && <Tag tone="warn">On hold</Tag>}
      {deletion?.brakes.some(({ type }) => type === 'pause') && <Tag tone="warn">Paused</Tag>}
    </>
  );
}

export const stateColumn: Column<Cluster> = {
  title: 'State',
  cell: (cluster) => (
    <Group gap={4}>
      <StateTag state={cluster.state} />
      <BrakeTags cluster={cluster} />
    </Group>
  ),
};

export const nameColumn: Column<Pick<Cluster, 'id' | 'name' | 'tenant' | 'namespace'>> = {
  title: 'Name',
  lead: true,
  cell: (cluster) => (
    <div>
      <ClusterLink {...cluster} />
      <Quiet>
        {cluster.tenant} · {cluster.namespace}
      </Quiet>
    </div>
  ),
};

export const requestedColumn: Column<Cluster> = {
  title: 'Requested',
  cell: ({ deletion }) =>
    deletion && (
      <div>
        <Ago at={deletion.requestedAt} />
        <Quiet>by {deletion.requestedBy}</Quiet>
      </div>
    ),
};
