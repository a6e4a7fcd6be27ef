import { type Schemas, unwrap } from '@app/client';
import { NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Download, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { PAGE_SIZE } from '../api/queries.js';
import { fromLocalTime, toLocalTime } from '../form/text.js';
import { FleetPage } from '../session/fleet-page.js';
import { SmallButton } from '../ui/buttons.js';
import { download } from '../ui/download.js';
import { FilterBar, TextFilter, useFilters } from '../ui/filters.js';
import { Empty, Failure, Loaded } from '../ui/loaded.js';
import { Panel, Rows } from '../ui/page.js';
import { Pager } from '../ui/pager.js';
import { AuditEntry, KINDS } from './audit-entry.js';

const KIND_CHOICES = [
  { value: '', label: 'Any' },
  ...Object.entries(KINDS).map(([value, label]) => ({ value, label })),
];

function AuditLog(): ReactNode {
  const [{ kind, name, actor, tenant, clusterId, since, until, cursor }, change] = useFilters();
  const filter = { kind: kind as Schemas['AuditKind'] | undefined, name, actor, tenant, clusterId, since, until };
  const page = { ...filter, sort: '-at', limit: PAGE_SIZE, cursor } as const;
  const query = useQuery({
    queryKey: ['audit', page],
    queryFn: () => unwrap(api.GET('/v1/admin/audit', { params: { query: page } })),
  });
  const csv = useMutation({
    mutationFn: () =>
      unwrap(
        api.GET('/v1/admin/audit', { params: { query: filter }, headers: { Accept: 'text/csv' }, parseAs: 'text' }),
      ),
    onSuccess: (text) => download('shootkeeper-audit.csv', text),
  });
  const timeFilter = (key: 'since' | 'until', label: string): ReactNode => (
    <TextInput
      label={label}
      type="datetime-local"
      value={toLocalTime(filter[key])}
      onChange={({ target }) => change({ [key]: fromLocalTime(target.value) })}
    />
  );
  const exportButton = (
    <SmallButton leftSection={<Download size={13} />} loading={csv.isPending} onClick={() => csv.mutate()}>
      Download as CSV
    </SmallButton>
  );
  return (
    <>
      <FilterBar>
        <NativeSelect
          label="Kind"
          data={KIND_CHOICES}
          value={kind ?? ''}
          onChange={({ target }) => change({ kind: target.value })}
        />
        <TextFilter name="name" label="Name" placeholder="Any" />
        <TextFilter name="actor" label="Actor" placeholder="Any" />
        <TextFilter name="tenant" label="Tenant" placeholder="Any" />
        {clusterId && <TextFilter name="clusterId" label="Cluster id" />}
      </FilterBar>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing={10} maw={560}>
        {timeFilter('since', 'From, in your local time')}
        {timeFilter('until', 'Until')}
      </SimpleGrid>
      {csv.error && <Failure title="The export failed" error={csv.error} />}
      <Loaded query={query}>
        {(found) =>
          found.items.length > 0 || cursor ? (
            <>
              <Panel title="Entries" aside={exportButton}>
                <Rows>
                  {found.items.map((entry) => (
                    <AuditEntry key={entry.id} entry={entry} />
                  ))}
                </Rows>
              </Panel>
              <Pager page={found} noun="change" />
            </>
          ) : (
            <Empty icon={SearchX} title="No entry matches">
              A name, an actor and a tenant must be given whole.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

export function AuditPage(): ReactNode {
  return (
    <FleetPage title="Audit log" lead="Who changed what, newest first. The CSV holds every entry that matches.">
      <AuditLog />
    </FleetPage>
  );
}
