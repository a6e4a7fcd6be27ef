import type { Cluster } from '@app/client';
import { Stack } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { CircleCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { obstacleTo } from '../api/allowed-actions.js';
import { deletionsQuery } from '../api/queries.js';
import { ActionDialog } from '../cluster/action-dialog.js';
import { FleetPage } from '../session/fleet-page.js';
import { nameColumn, requestedColumn } from '../ui/cluster-cells.js';
import { type Column, DataTable } from '../ui/data-table.js';
import { useFilters } from '../ui/filters.js';
import { SmallButton } from '../ui/buttons.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Quiet } from '../ui/page.js';
import { Pager } from '../ui/pager.js';
import { Chips } from '../ui/tags.js';
import { Countdown } from '../ui/time.js';

function approvalsOf({ deletion }: Cluster): ReactNode {
  return (
    deletion && (
      <Stack gap={4}>
        <b>
          {deletion.approvals.length} of {deletion.approvalsNeeded}
        </b>
        {deletion.approvals.map(({ by, reason, at, expiresAt }) => (
          <div key={by + at}>
            {by}: {reason}
            <Quiet>
              Lapses <Countdown to={expiresAt} />
            </Quiet>
          </div>
        ))}
      </Stack>
    )
  );
}

function Approvals(): ReactNode {
  const [{ cursor }] = useFilters();
  const query = useQuery(deletionsQuery({ attention: 'approval_needed', cursor }));
  const [chosen, setChosen] = useState<Cluster | null>(null);
  const columns: Column<Cluster>[] = [
    nameColumn,
    {
      title: 'Errors',
      cell: ({ shoot }) => <Chips values={shoot?.lastErrors.flatMap(({ codes }) => codes ?? []) ?? []} />,
    },
    requestedColumn,
    { title: 'Approvals', cell: approvalsOf },
    {
      title: 'Action',
      hideTitle: true,
      lead: true,
      narrow: true,
      cell: (cluster) => (
        <SmallButton
          aria-label={`Approve the force of ${cluster.name}`}
          obstacle={obstacleTo(cluster, 'force')}
          onClick={() => setChosen(cluster)}
        >
          Approve
        </SmallButton>
      ),
    },
  ];
  return (
    <>
      <Loaded query={query}>
        {(page) => (
          <>
            {page.items.length > 0 ? (
              <DataTable label="Waiting approvals" columns={columns} rows={page.items} rowKey="id" />
            ) : (
              <Empty icon={CircleCheck} title="No force waits for approval">
                A deletion shows here when its policy leaves the force to people.
              </Empty>
            )}
            <Pager page={page} noun="deletion" />
          </>
        )}
      </Loaded>
      {chosen && (
        <ActionDialog
          cluster={query.data?.items.find(({ id }) => id === chosen.id) ?? chosen}
          name="force"
          onClose={() => setChosen(null)}
        />
      )}
    </>
  );
}

export function ApprovalsPage(): ReactNode {
  return (
    <FleetPage
      title="Approvals"
      lead="Stuck deletions that are forced only if enough people agree. Read the diagnosis first."
    >
      <Approvals />
    </FleetPage>
  );
}
