import type { Schemas } from '@app/client';
import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link, useNavigate } from '@tanstack/react-router';
import { Layers, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { FleetPage } from '../session/fleet-page.js';
import { useRoleObstacle } from '../session/roles.js';
import { type Column, DataTable } from '../ui/data-table.js';
import { useFilters } from '../ui/filters.js';
import { GuardedButton } from '../ui/buttons.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Quiet } from '../ui/page.js';
import { Pager } from '../ui/pager.js';
import { Ago } from '../ui/time.js';
import { changeOf, RolloutProgress, Selector, StatusTag } from './parts.js';
import { rolloutsQuery } from './queries.js';

const COLUMNS: Column<Schemas['Rollout']>[] = [
  {
    title: 'Change',
    lead: true,
    cell: (rollout) => (
      <Text size="sm" fw={600} lineClamp={2}>
        <Link to="/rollouts/$id" params={{ id: rollout.id }}>
          {changeOf(rollout)}
        </Link>
      </Text>
    ),
  },
  { title: 'Status', lead: true, narrow: true, cell: ({ status }) => <StatusTag status={status} /> },
  { title: 'Selection', cell: ({ selector }) => <Selector selector={selector} /> },
  { title: 'Progress', cell: ({ counts }) => <RolloutProgress counts={counts} /> },
  {
    title: 'Started',
    cell: ({ createdAt, createdBy }) => (
      <div>
        <Ago at={createdAt} />
        <Quiet>by {createdBy}</Quiet>
      </div>
    ),
  },
];

function Rollouts(): ReactNode {
  const [{ cursor }] = useFilters();
  return (
    <Loaded query={useQuery(rolloutsQuery(cursor))}>
      {(page) =>
        page.items.length > 0 || cursor ? (
          <>
            <DataTable label="Rollouts" columns={COLUMNS} rows={page.items} rowKey="id" />
            <Pager page={page} noun="rollout" />
          </>
        ) : (
          <Empty icon={Layers} title="No rollouts yet">
            A rollout upgrades many clusters, or brings them to their plan&apos;s current revision.
          </Empty>
        )
      }
    </Loaded>
  );
}

export function RolloutsPage(): ReactNode {
  const navigate = useNavigate();
  const start = (
    <GuardedButton
      leftSection={<Plus size={16} />}
      obstacle={useRoleObstacle('admin')}
      onClick={() => void navigate({ to: '/rollouts/new' })}
    >
      New rollout
    </GuardedButton>
  );
  return (
    <FleetPage title="Rollouts" lead="One change to many clusters, a few at a time. Newest first." actions={start}>
      <Rollouts />
    </FleetPage>
  );
}
