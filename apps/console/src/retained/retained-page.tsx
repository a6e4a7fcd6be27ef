import type { Cluster } from '@app/client';
import { Group, Progress, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { ArchiveRestore, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { obstacleTo } from '../api/allowed-actions.js';
import { useClock } from '../api/clock.js';
import { clustersQuery } from '../api/queries.js';
import { ActionDialog } from '../cluster/action-dialog.js';
import { ACTIONS } from '../cluster/actions.js';
import { nameColumn, requestedColumn, stateColumn } from '../ui/cluster-cells.js';
import { type Column, DataTable } from '../ui/data-table.js';
import { TextFilter, useFilters } from '../ui/filters.js';
import { GuardedButton } from '../ui/buttons.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Page, Quiet } from '../ui/page.js';
import { Pager } from '../ui/pager.js';
import { CauseTag } from '../ui/tags.js';
import { formatSpan, formatUtc } from '../ui/words.js';

const SOON_MS = 3_600_000;

function TimeLeft({ from, to }: { from: string; to: string }): ReactNode {
  const left = useClock((now) => Math.max(0, Date.parse(to) - now));
  const share = (100 * left) / Math.max(1, Date.parse(to) - Date.parse(from));
  return (
    <div>
      <Text size="sm" fw={600}>
        <time dateTime={to}>{left > 0 ? `${formatSpan(left)} left` : 'Retention is over'}</time>
      </Text>
      <Progress
        value={share}
        size="xs"
        w={160}
        my={3}
        color={left < SOON_MS ? 'var(--bad)' : 'var(--rest)'}
        aria-label="Share of retention left"
      />
      <Quiet>until {formatUtc(to)}</Quiet>
    </div>
  );
}

export function RetainedPage(): ReactNode {
  const [{ search, cursor }] = useFilters();
  const query = useQuery(clustersQuery({ state: ['retiring', 'retained'], search: search?.toLowerCase(), cursor }));
  const [dialog, setDialog] = useState<{ cluster: Cluster; name: 'restore' | 'purge' } | null>(null);
  const buttons = (cluster: Cluster): ReactNode => (
    <Group gap={6} wrap="nowrap">
      {(['restore', 'purge'] as const).map((name) => (
        <GuardedButton
          key={name}
          size="xs"
          flex="none"
          variant={name === 'restore' ? 'filled' : 'default'}
          aria-label={`${ACTIONS[name].verb} ${cluster.name}`}
          obstacle={obstacleTo(cluster, name)}
          onClick={() => setDialog({ cluster, name })}
        >
          {ACTIONS[name].verb}
        </GuardedButton>
      ))}
    </Group>
  );
  const columns: Column<Cluster>[] = [
    nameColumn,
    stateColumn,
    { title: 'Cause', cell: ({ attention }) => attention && <CauseTag reason={attention.reason} /> },
    {
      title: 'Time left',
      cell: ({ deletion }) => deletion?.purgeAt && <TimeLeft from={deletion.requestedAt} to={deletion.purgeAt} />,
    },
    requestedColumn,
    { title: 'Actions', narrow: true, cell: buttons },
  ];
  return (
    <Page
      title="Retained clusters"
      lead="Their deletion was requested. They are kept hibernated, and can be restored until their time is up."
    >
      <TextFilter
        name="search"
        label="Name"
        placeholder="Search"
        type="search"
        leftSection={<Search size={15} />}
        maw={360}
      />
      <Loaded query={query}>
        {(page) => (
          <>
            {page.items.length > 0 ? (
              <DataTable
                label="Retained clusters"
                columns={columns}
                rows={page.items}
                rowKey="id"
                stale={query.isPlaceholderData}
              />
            ) : (
              <Empty icon={ArchiveRestore} title={search ? 'No retained cluster matches' : 'No cluster is retained'}>
                A deleted cluster waits here if its policy has retention.
              </Empty>
            )}
            <Pager page={page} noun="cluster" />
          </>
        )}
      </Loaded>
      {dialog && <ActionDialog {...dialog} onClose={() => setDialog(null)} />}
    </Page>
  );
}
