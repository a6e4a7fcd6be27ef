import type { Cluster } from '@app/client';
import { Button, Group, MultiSelect, NativeSelect, Select } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { Boxes, Plus, Search, SearchX, ShieldCheck } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { type ClusterFilter, clustersQuery, isWorking } from '../api/queries.js';
import { useRoleObstacle } from '../session/roles.js';
import { useMe } from '../session/session.js';
import { nameColumn, NextStep, stateColumn } from '../ui/cluster-cells.js';
import { type Column, DataTable } from '../ui/data-table.js';
import { FilterBar, TextFilter, useFilters } from '../ui/filters.js';
import { GuardedButton } from '../ui/buttons.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Page, Quiet } from '../ui/page.js';
import { Pager } from '../ui/pager.js';
import { listOf } from '../ui/query-string.js';
import { CauseTag, Chips, pairsOf, Tag } from '../ui/tags.js';
import { Ago, Countdown } from '../ui/time.js';
import { CAUSES, inWords, STATE_TONES } from '../ui/words.js';
import { ClosedMatches } from './closed-matches.js';

const LABELS_SHOWN = 2;
const STATES = Object.keys(STATE_TONES).map((value) => ({ value, label: inWords(value) }));
const ATTENTION = [
  { value: 'true', label: 'Needs a person' },
  { value: 'false', label: 'Needs nobody' },
  ...Object.entries(CAUSES).map(([value, { title }]) => ({ value, label: title })),
];
const SORTS = [
  { value: 'createdAt', label: 'Oldest first' },
  { value: '-createdAt', label: 'Newest first' },
  { value: '-closedAt', label: 'Deleted last' },
];

function statusOf(cluster: Cluster): ReactNode {
  const { attention, closedAt, deletion, deletionProtection, expiresAt, operation, shoot } = cluster;
  const parts = [
    closedAt && (
      <span key="closed">
        {inWords(cluster.state)} <Ago at={closedAt} />
      </span>
    ),
    attention && <CauseTag key="cause" reason={attention.reason} />,
    cluster.state === 'ready' && shoot?.healthy === false && (
      <Tag key="health" tone="warn">
        Unhealthy
      </Tag>
    ),
    cluster.state === 'failed' && operation?.error && (
      <Chips key="error" values={operation.error.codes.length > 0 ? operation.error.codes : [operation.error.code]} />
    ),
    deletionProtection && (
      <Tag key="protection">
        <ShieldCheck size={12} /> Protected
      </Tag>
    ),
    !attention && isWorking(cluster) && <Quiet key="progress">{operation?.progress}% done</Quiet>,
    deletion?.nextStep && (
      <Quiet key="next">
        <NextStep cluster={cluster} />
      </Quiet>
    ),
    expiresAt && !deletion && !deletionProtection && cluster.state !== 'released' && (
      <Quiet key="expiry">
        Expires <Countdown to={expiresAt} />
      </Quiet>
    ),
  ].filter(Boolean);
  return parts.length > 0 && <Group gap="2px 8px">{parts}</Group>;
}

function labelsOf({ labels }: Cluster): ReactNode {
  const pairs = pairsOf(labels);
  const more = pairs.length > LABELS_SHOWN ? [`+${pairs.length - LABELS_SHOWN}`] : [];
  return pairs.length > 0 && <Chips values={[...pairs.slice(0, LABELS_SHOWN), ...more]} />;
}

const COLUMNS: Column<Cluster>[] = [
  nameColumn,
  { title: 'State', lead: true, narrow: true, cell: stateColumn.cell },
  { title: 'Status', cell: statusOf },
  { title: 'Plan', minor: true, narrow: true, cell: ({ plan, outdated }) => (outdated ? `${plan} (outdated)` : plan) },
  { title: 'Kubernetes', minor: true, narrow: true, cell: ({ shoot }) => shoot?.kubernetesVersion },
  { title: 'Labels', minor: true, cell: labelsOf },
  { title: 'Created', narrow: true, cell: ({ createdAt }) => <Ago at={createdAt} /> },
];

export function ClustersPage(): ReactNode {
  const me = useMe();
  const navigate = useNavigate();
  const [filters, change] = useFilters();
  const { search, state, attention, tenant, namespace, label, sort, cursor } = filters;
  const searchField = useRef<HTMLInputElement>(null);
  useHotkeys([
    ['/', () => searchField.current?.focus()],
    ['shift+/', () => searchField.current?.focus()],
  ]);

  const labels = listOf(label).map((pair) => pair.trim());
  const isPair = (pair: string): boolean => /^[^=]+=[^=]*$/.test(pair);
  const filter = {
    search,
    state: listOf(state),
    attention,
    tenant,
    namespace,
    label: labels.filter(isPair),
    sort,
    cursor,
  } as ClusterFilter;
  const query = useQuery(clustersQuery(filter));
  const isLiveOnly = !state && sort !== '-closedAt';
  const isFiltered = Object.values(filters).some(Boolean);

  const actions = (
    <Group gap="xs">
      {isFiltered && (
        <Button variant="default" onClick={() => void navigate({ to: '/clusters' })}>
          Clear filters
        </Button>
      )}
      <GuardedButton
        leftSection={<Plus size={16} />}
        obstacle={useRoleObstacle('provisioner')}
        onClick={() => void navigate({ to: '/clusters/new' })}
      >
        Create cluster
      </GuardedButton>
    </Group>
  );
  return (
    <Page
      title="Clusters"
      lead="Deleted and released clusters show when you ask for their state, or sort by deletion."
      actions={actions}
    >
      <FilterBar>
        <TextFilter
          name="search"
          label="Name or id"
          placeholder="Search"
          type="search"
          leftSection={<Search size={15} />}
          ref={searchField}
        />
        <MultiSelect
          label="State"
          placeholder={state ? undefined : 'Any'}
          data={STATES}
          value={listOf(state)}
          onChange={(states) => change({ state: states.join() })}
        />
        <Select
          label="Attention"
          placeholder="Any"
          data={ATTENTION}
          value={attention ?? null}
          onChange={(value) => change({ attention: value ?? undefined })}
          clearable
          clearButtonProps={{ 'aria-label': 'Any attention' }}
        />
        {me.tenant === null && <TextFilter name="tenant" label="Tenant" placeholder="Any" />}
        <TextFilter name="namespace" label="Namespace" placeholder="Any" />
        <TextFilter
          name="label"
          label="Labels"
          placeholder="env=prod, team=a"
          error={!labels.every(isPair) && 'Write key=value'}
        />
        <NativeSelect
          label="Sort"
          data={SORTS}
          value={sort ?? 'createdAt'}
          onChange={({ target }) => change({ sort: target.value })}
        />
      </FilterBar>
      {search && isLiveOnly && <ClosedMatches filter={filter} />}
      <Loaded query={query}>
        {(page) => (
          <>
            {page.items.length > 0 ? (
              <DataTable
                label="Clusters"
                columns={COLUMNS}
                rows={page.items}
                rowKey="id"
                stale={query.isPlaceholderData}
              />
            ) : isFiltered ? (
              <Empty icon={SearchX} title={isLiveOnly ? 'No live cluster matches' : 'No cluster matches'}>
                Change or clear the filters.
              </Empty>
            ) : (
              <Empty icon={Boxes} title="No clusters yet">
                Create one from a plan, or take over existing Shoots with <code>shootkeeper adopt</code>.
              </Empty>
            )}
            <Pager page={page} noun="cluster" />
          </>
        )}
      </Loaded>
    </Page>
  );
}
