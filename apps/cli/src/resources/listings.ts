import type { Client } from '@app/client';
import { wholeList } from '../api/lists.js';
import { type Output, showList } from '../terminal/output.js';
import { useOf } from '../terminal/text.js';
import { duration } from '../terminal/time.js';
import type { Kind } from './kinds.js';

function allowed(names: string[] | undefined): string {
  return names === undefined ? '(all)' : names.join(',') || '(none)';
}

/** The table that `show` prints for each kind. */
export const LISTINGS: Record<Kind, (client: Client, options: Output) => Promise<void>> = {
  tenant: async (client, options) =>
    showList(
      await wholeList((query) => client.GET('/v1/admin/tenants', { params: { query } })),
      options,
      {
        NAME: ({ name }) => name,
        CLUSTERS: ({ usage, limits }) => useOf(usage.clusters, limits.clusters),
        NODES: ({ usage, limits }) => useOf(usage.nodes, limits.nodes),
        'DELETIONS/HOUR': ({ limits }) => limits.deletionsPerHour,
        PLANS: ({ plans }) => allowed(plans),
        NAMESPACES: ({ namespaces }) => allowed(namespaces),
      },
      'No tenants found.',
    ),
  plan: async (client, options) =>
    showList(
      await wholeList((query) => client.GET('/v1/plans', { params: { query } })),
      options,
      {
        NAME: ({ name }) => name,
        POLICY: ({ policy }) => policy,
        OVERRIDABLE: ({ overridable }) => overridable.join(','),
        PARAMETERS: ({ parameters = {} }) => Object.keys(parameters).join(','),
        REVISION: ({ revision }) => revision,
        DESCRIPTION: ({ description }) => description,
      },
      'No plans found.',
    ),
  policy: async (client, options) =>
    showList(
      await wholeList((query) => client.GET('/v1/admin/policies', { params: { query } })),
      options,
      {
        NAME: ({ name }) => name,
        RETENTION: ({ retentionSeconds }) => duration(retentionSeconds),
        GRACE: ({ grace }) => duration(grace.defaultSeconds),
        FORCE: ({ force }) => force.mode,
        UNBLOCK: ({ unblock }) => unblock.join(','),
      },
      'No policies found.',
    ),
  cleaner: async (client, options) =>
    showList(
      await wholeList((query) => client.GET('/v1/admin/cleaners', { params: { query } })),
      options,
      {
        NAME: ({ name }) => name,
        ACTION: ({ spec }) => spec.action as string,
        'BUILT-IN': ({ builtIn }) => (builtIn ? 'yes' : 'no'),
        SCHEDULE: ({ spec }) => spec.schedule as string | undefined,
      },
      'No Cleaners found.',
    ),
  'cloud-account': async (client, options) =>
    showList(
      await wholeList((query) => client.GET('/v1/admin/cloud-accounts', { params: { query } })),
      options,
      {
        NAME: ({ name }) => name,
        PROVIDER: ({ provider }) => provider,
        BINDINGS: ({ bindings }) => bindings.length,
        ROLE: ({ roleArn }) => roleArn,
      },
      'No cloud accounts found.',
    ),
  webhook: async (client, options) =>
    showList(
      await wholeList((query) => client.GET('/v1/admin/webhooks', { params: { query } })),
      options,
      {
        NAME: ({ name }) => name,
        TENANT: ({ tenant }) => tenant,
        FORMAT: ({ format }) => format,
        STATE: ({ disabledAt }) => (disabledAt ? 'disabled' : 'enabled'),
        PENDING: ({ deliveries }) => deliveries.pending,
        FAILED: ({ deliveries }) => deliveries.failed,
        URL: ({ url }) => url,
      },
      'No webhooks found.',
    ),
};
