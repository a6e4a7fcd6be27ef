import { type Schemas, unwrap } from '@app/client';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { Lock, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { PAGE_SIZE } from '../api/queries.js';
import { useRoleObstacle } from '../session/roles.js';
import { useMe } from '../session/session.js';
import { type Column, DataTable } from '../ui/data-table.js';
import { useFilters } from '../ui/filters.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Facts, Page, Panel } from '../ui/page.js';
import { Pager } from '../ui/pager.js';
import { Chips } from '../ui/tags.js';
import { Usage } from './usage.js';

const allowed = (names?: string[]): ReactNode =>
  !names ? 'All' : names.length > 0 ? <Chips values={names} /> : 'None';

const COLUMNS: Column<Schemas['Tenant']>[] = [
  {
    title: 'Tenant',
    lead: true,
    cell: ({ name }) => (
      <Link to="/clusters" search={{ tenant: name }}>
        <b>{name}</b>
      </Link>
    ),
  },
  { title: 'Clusters', cell: ({ usage, limits }) => <Usage used={usage.clusters} limit={limits.clusters} /> },
  { title: 'Nodes', cell: ({ usage, limits }) => <Usage used={usage.nodes} limit={limits.nodes} /> },
  { title: 'Deletions an hour', cell: ({ limits }) => limits.deletionsPerHour ?? 'No limit' },
  { title: 'Plans', cell: ({ plans }) => allowed(plans) },
  { title: 'Namespaces', cell: ({ namespaces }) => allowed(namespaces) },
];

function AllTenants(): ReactNode {
  const [{ cursor }] = useFilters();
  const query = useQuery({
    queryKey: ['fleet', 'tenants', cursor],
    queryFn: () => unwrap(api.GET('/v1/admin/tenants', { params: { query: { cursor, limit: PAGE_SIZE } } })),
  });
  return (
    <Loaded query={query}>
      {(page) =>
        page.items.length > 0 || cursor ? (
          <>
            <DataTable label="Tenants" columns={COLUMNS} rows={page.items} rowKey="name" />
            <Pager page={page} noun="tenant" />
          </>
        ) : (
          <Empty icon={Users} title="No tenant is declared">
            A tenant has no limits until an admin adds it with <code>shootkeeper apply -f tenant.yaml</code>.
          </Empty>
        )
      }
    </Loaded>
  );
}

function OwnTenant({ name }: { name: string }): ReactNode {
  const query = useQuery({ queryKey: ['fleet', 'usage'], queryFn: () => unwrap(api.GET('/v1/me')) });
  return (
    <Panel title={name}>
      <Loaded query={query}>
        {({ usage, limits }) => (
          <Facts
            facts={{
              Clusters: usage && <Usage used={usage.clusters} limit={limits?.clusters} />,
              Nodes: usage && <Usage used={usage.nodes} limit={limits?.nodes} />,
              Deletions: limits?.deletionsPerHour === undefined ? 'No limit' : `${limits.deletionsPerHour} an hour`,
            }}
          />
        )}
      </Loaded>
    </Panel>
  );
}

export function TenantsPage(): ReactNode {
  const me = useMe();
  const obstacle = useRoleObstacle('operator');
  return (
    <Page title="Tenants" lead="A cluster counts until its Shoot is gone. Nodes are the sum of its pools' maximum.">
      {me.tenant !== null ? (
        <OwnTenant name={me.tenant} />
      ) : obstacle ? (
        <Empty icon={Lock} title="You cannot see the tenants">
          {obstacle}
        </Empty>
      ) : (
        <AllTenants />
      )}
    </Page>
  );
}
