import type { Client } from '@app/client';
import { type ListAt, type ListPath, wholeList } from '../api/lists.js';
import { type Output, showList } from '../terminal/output.js';
import type { Columns } from '../terminal/table.js';
import { useOf } from '../terminal/text.js';
import { duration } from '../terminal/time.js';
import type { Kind } from './kinds.js';

function allowed(names: string[] | undefined): string {
  return names === undefined ? '(all)' : names.join(',') || '(none)';
}

type Listing = (client: Client, options: Output) => Promise<void>;

function listing<Path extends ListPath>(
  path: Path,
  whenEmpty: string,
  columns: Columns<ListAt<Path>['items'][number]>,
): Listing {
  return async (client, options) => showList(await wholeList(client, path, {}), options, columns, whenEmpty);
}

/** The table that `show` prints for each kind. */
export const LISTINGS: Record<Kind, Listing> = {
  tenant: listing('/v1/admin/tenants', 'No tenants found.', {
    NAME: ({ name }) => name,
    CLUSTERS: ({ usage, limits }) => useOf(usage.clusters, limits.clusters),
    NODES: ({ usage, limits }) => useOf(usage.nodes, limits.nodes),
    'DELETIONS/HOUR': ({ limits }) => limits.deletionsPerHour,
    PLANS: ({ plans }) => allowed(plans),
    NAMESPACES: ({ namespaces }) => allowed(namespaces),
  }),
  plan: listing('/v1/plans', 'No plans found.', {
    NAME: ({ name }) => name,
    POLICY: ({ policy }) => policy,
    OVERRIDABLE: ({ overridable }) => overridable.join(','),
    PARAMETERS: ({ parameters = {} }) => Object.keys(parameters).join(','),
    REVISION: ({ revision }) => revision,
    DESCRIPTION: ({ description }) => description,
  }),
  policy: listing('/v1/admin/policies', 'No policies found.', {
    NAME: ({ name }) => name,
    RETENTION: ({ retentionSeconds }) => duration(retentionSeconds),
    GRACE: ({ grace }) => duration(grace.defaultSeconds),
    FORCE: ({ force }) => force.mode,
    UNBLOCK: ({ unblock }) => unblock.join(','),
  }),
  cleaner: listing('/v1/admin/cleaners', 'No Cleaners found.', {
    NAME: ({ name }) => name,
    ACTION: ({ spec }) => spec.action as string,
    'BUILT-IN': ({ builtIn }) => (builtIn ? 'yes' : 'no'),
    SCHEDULE: ({ spec }) => spec.schedule as string | undefined,
  }),
  'cloud-account': listing('/v1/admin/cloud-accounts', 'No cloud accounts found.', {
    NAME: ({ name }) => name,
    PROVIDER: ({ provider }) => provider,
    BINDINGS: ({ bindings }) => bindings.length,
    ROLE: ({ roleArn }) => roleArn,
  }),
  webhook: listing('/v1/admin/webhooks', 'No webhooks found.', {
    NAME: ({ name }) => name,
    TENANT: ({ tenant }) => tenant,
    FORMAT: ({ format }) => format,
    STATE: ({ disabledAt }) => (disabledAt ? 'disabled' : 'enabled'),
    PENDING: ({ deliveries }) => deliveries.pending,
    FAILED: ({ deliveries }) => deliveries.failed,
    URL: ({ url }) => url,
  }),
};
