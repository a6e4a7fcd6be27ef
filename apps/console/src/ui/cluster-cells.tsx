import type { Cluster } from '@app/client';
import { Anchor } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Column } from './data-table.js';
import { Quiet } from './page.js';
import { Ago, Countdown } from './time.js';
import { inWords } from './words.js';

export function ClusterLink({ id, name }: { id: string; name: string }): ReactNode {
  return (
    <Anchor inherit fw={600} renderRoot={(props) => <Link to="/clusters/$id" params={{ id }} {...props} />}>
      {name}
    </Anchor>
  );
}

/** Such as "Force in 9m 12s". A step that a brake holds back has no countdown, since it will not be sent. */
export function NextStep({ cluster, units }: { cluster: Cluster; units?: number }): ReactNode {
  const { deletion, attention } = cluster;
  if (!deletion?.nextStep) return null;
  const { action, at } = deletion.nextStep;
  const brake = deletion.hold ? 'hold' : attention?.reason === 'paused' && 'pause';
  return (
    <span>
      {inWords(action)} {brake ? `waits for the ${brake} to end` : at ? <Countdown to={at} units={units} /> : 'now'}
    </span>
  );
}

export const nameColumn: Column<Cluster> = {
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
