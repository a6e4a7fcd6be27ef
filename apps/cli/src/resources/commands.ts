import type { Client } from '@app/client';
import { Argument, type Command, InvalidArgumentError } from 'commander';
import { connect } from '../api/connect.js';
import { wholeList } from '../api/lists.js';
import { collect, examples, outputOption, yesOption } from '../terminal/options.js';
import { confirm, type Consent } from '../terminal/confirm.js';
import { isForPeople, type Output, show, showList } from '../terminal/output.js';
import { useOf } from '../terminal/text.js';
import { duration } from '../terminal/time.js';
import type { ApplyOptions } from './apply.js';
import { getResource, type Kind, kindCalled, KINDS, removeResource } from './kinds.js';

export function registerResources(program: Command): void {
  program
    .command('apply')
    .summary('store tenants, plans, policies, Cleaners, webhooks and cloud accounts from files')
    .description(
      'Stores tenants, plans, policies, Cleaners, webhooks and cloud accounts, once all of them have passed their checks. A document has ' +
        "`kind` (Tenant, Plan, Policy, Webhook or CloudAccount) and `name` beside the api's fields. A Cleaner is its unchanged manifest.",
    )
    .requiredOption('-f, --file <path>', 'a file, a folder, or - for standard input; may be repeated', collect)
    .option('--dry-run', 'check them and show what would change, but store nothing')
    .addOption(outputOption())
    .addHelpText(
      'after',
      examples(
        'shootkeeper apply -f config/ --dry-run',
        "echo '{kind: Policy, name: careful, retentionSeconds: 604800}' | shootkeeper apply -f -",
      ),
    )
    .action(async (options: ApplyOptions) => (await import('./apply.js')).apply(options));

  program
    .command('show')
    .description('list tenants, plans, policies, Cleaners, webhooks or cloud accounts, or show one')
    .addArgument(kindArgument())
    .argument('[name]', 'the one to show in full', toName)
    .addOption(outputOption())
    .addHelpText(
      'after',
      examples('shootkeeper show tenants', 'shootkeeper show plans', 'shootkeeper show policy default'),
    )
    .action(async (kind: Kind, name: string | undefined, options: Output) => {
      if (name === undefined) return LISTINGS[kind](connect(), options);
      const resource = await getResource(connect(), kind, name);
      await show(resource, isForPeople(options) ? { output: 'yaml' } : options, String);
    });

  program
    .command('remove')
    .description('remove a tenant, plan, policy, Cleaner, webhook or cloud account that nothing uses')
    .addArgument(kindArgument())
    .argument('<name>', 'the one to remove', toName)
    .addOption(yesOption())
    .addOption(outputOption())
    .addHelpText('after', examples('shootkeeper remove plan small'))
    .action(async (kind: Kind, name: string, options: Output & Consent) => {
      const client = connect();
      await getResource(client, kind, name);
      await confirm(`Remove the ${kind} ${name}?`, options);
      await show(await removeResource(client, kind, name), options, () => `${kind}/${name} removed`);
    });
}

function kindArgument(): Argument {
  const kinds = Object.keys(KINDS).join(', ');
  return new Argument('<kind>', `one of ${kinds}, or its plural`).argParser((word) => {
    const kind = kindCalled(word);
    if (!kind) throw new InvalidArgumentError(`It must be one of ${kinds}.`);
    return kind;
  });
}

/** In a URL, these would stand for another route. */
function toName(text: string): string {
  if (/^\.*$/.test(text)) throw new InvalidArgumentError('It must be a name.');
  return text;
}

function allowed(names: string[] | undefined): string {
  return names === undefined ? '(all)' : names.join(',') || '(none)';
}

const LISTINGS: Record<Kind, (client: Client, options: Output) => Promise<void>> = {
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
