import { type Client, type Schemas, unwrap } from '@app/client';
import type { Command } from 'commander';
import { connect } from '../api/connect.js';
import { wholeList } from '../api/lists.js';
import { examples, outputOption, reasonOption } from '../terminal/options.js';
import { Refusal } from '../errors.js';
import { type Output, show, showList } from '../terminal/output.js';
import { aligned, type Columns, fields, section, table } from '../terminal/table.js';
import { age, moment } from '../terminal/time.js';

type Leak = Schemas['Leak'];

const COLUMNS: Columns<Leak> = {
  ID: ({ id }) => id,
  CLUSTER: ({ clusterName }) => clusterName,
  'TECHNICAL-ID': ({ technicalId }) => technicalId,
  PROVIDER: ({ provider }) => provider,
  REGION: ({ region }) => region,
  RESOURCES: ({ resources, stockTakenAt }) => (stockTakenAt ? resources.length : 'unknown'),
  STATUS: ({ resolvedAt }) => (resolvedAt ? 'resolved' : 'open'),
  AGE: ({ createdAt }) => age(createdAt),
};

const REFERENCE = "the report's id, or its cluster's name or id";

export function registerLeaks(program: Command): void {
  const leaks = program
    .command('leaks')
    .description('list, show and resolve what forced clusters may have left in the cloud')
    .addHelpText('after', examples('shootkeeper leaks', 'shootkeeper leaks show web-1'));

  leaks
    .command('list', { isDefault: true })
    .description('list the open reports (the default)')
    .option('-A, --all', 'resolved ones too')
    .option('--tenant <tenant>', 'only this tenant')
    .addOption(outputOption())
    .addHelpText('after', examples('shootkeeper leaks list --all'))
    .action(async (options: Output & { all?: boolean; tenant?: string }) => {
      const list = await listLeaks(connect(), { tenant: options.tenant, resolved: options.all ? undefined : false });
      await showList(list, options, COLUMNS, 'No leaks found.');
    });

  leaks
    .command('show')
    .description('show one report, with the resources to look for')
    .argument('<leak>', REFERENCE)
    .addOption(outputOption())
    .addHelpText('after', examples('shootkeeper leaks show web-1'))
    .action(async (reference: string, options: Output) => {
      const leak = await findLeak(connect(), reference);
      await show(leak, options, () => describeLeak(leak));
    });

  leaks
    .command('resolve')
    .description('record that the cloud account has been cleaned')
    .argument('<leak>', REFERENCE)
    .addOption(reasonOption())
    .addOption(outputOption())
    .addHelpText('after', examples('shootkeeper leaks resolve web-1 --reason "removed 2 volumes"'))
    .action(async (reference: string, options: Output & { reason?: string }) => {
      const client = connect();
      const params = { path: { id: (await findLeak(client, reference)).id } };
      const body = { reason: options.reason };
      const leak = await unwrap(client.POST('/v1/admin/leaks/{id}/resolve', { params, body }));
      await show(leak, options, () => `The leak of ${leak.clusterName} (${leak.id}) is resolved.`);
    });
}

function listLeaks(client: Client, filter: { tenant?: string; resolved?: boolean }): Promise<Schemas['LeakList']> {
  return wholeList((page) => client.GET('/v1/admin/leaks', { params: { query: { ...filter, ...page } } }));
}

/** An open report goes before resolved ones of the same name. */
async function findLeak(client: Client, reference: string): Promise<Leak> {
  for (const resolved of [false, true]) {
    const { items } = await listLeaks(client, { resolved });
    const fitting = items.filter((leak) => [leak.id, leak.clusterId, leak.clusterName].includes(reference));
    if (fitting.length > 1) {
      throw new Refusal(`${reference} is ambiguous. Give the id of one of these:\n${table(fitting, COLUMNS)}`);
    }
    if (fitting[0]) return fitting[0];
  }
  throw new Refusal(`There is no leak report for ${reference}. \`shootkeeper leaks --all\` lists them.`);
}

function describeLeak(leak: Leak): string {
  const head = fields({
    ID: leak.id,
    Cluster: `${leak.clusterName} (${leak.clusterId})`,
    Tenant: leak.tenant,
    'Technical ID': leak.technicalId,
    Provider: leak.provider,
    Region: leak.region,
    Credentials: leak.credentialsBinding,
    Reported: moment(leak.createdAt),
    'Stock taken': moment(leak.stockTakenAt) ?? 'never, so there may be resources that are not listed',
    Resolved: leak.resolvedAt && `${moment(leak.resolvedAt)} by ${leak.resolvedBy}`,
    Note: leak.note,
  });
  const resources = aligned(leak.resources.map(({ type, name, id }) => [type, name, id]));
  return [head, ...section('Resources', resources)].join('\n\n');
}
