import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, type Schemas, unwrap } from '@app/client';
import { connect } from '../api/connect.js';
import { wholeList } from '../api/lists.js';
import type { CliCommand } from '../terminal/command.js';
import { Refusal } from '../errors.js';
import { type Output, show, showList } from '../terminal/output.js';
import { type Columns, table } from '../terminal/table.js';
import { age } from '../terminal/time.js';
import { describeLeak, leftOf } from './describe-leak.js';

type Leak = Schemas['Leak'];

const COLUMNS: Columns<Leak> = {
  ID: ({ id }) => id,
  CLUSTER: ({ clusterName }) => clusterName,
  'TECHNICAL-ID': ({ technicalId }) => technicalId,
  PROVIDER: ({ provider }) => provider,
  REGION: ({ region }) => region,
  RESOURCES: leftOf,
  STATUS: ({ resolvedAt }) => (resolvedAt ? 'resolved' : 'open'),
  AGE: ({ createdAt }) => age(createdAt),
};

const CHECK_WAIT_SECONDS = 150;
const REFERENCE = "the report's id, or its cluster's name or id";

export function registerLeaks(program: CliCommand): void {
  const leaks = program
    .command('leaks')
    .description('see and remove what deleted clusters have left in the cloud')
    .examples('shootkeeper leaks', 'shootkeeper leaks show web-1');

  leaks
    .command('list', { isDefault: true })
    .description('list the open reports (the default)')
    .option('-A, --all', 'also list resolved reports')
    .option('--tenant <tenant>', 'only this tenant')
    .outputOption()
    .examples('shootkeeper leaks list --all')
    .action(async (options: Output & { all?: boolean; tenant?: string }) => {
      const query = { tenant: options.tenant, resolved: options.all ? undefined : false };
      await showList(await wholeList(connect(), '/v1/admin/leaks', { query }), options, COLUMNS, 'No leaks found.');
    });

  leaks
    .command('show')
    .description('show one report, with the resources to look for')
    .argument('<leak>', REFERENCE)
    .outputOption()
    .examples('shootkeeper leaks show web-1')
    .action(async (reference: string, options: Output) => {
      const leak = await findLeak(connect(), reference);
      await show(leak, options, () => describeLeak(leak));
    });

  leaks
    .command('check')
    .description('look into the cloud account now, and show the result')
    .argument('<leak>', REFERENCE)
    .outputOption()
    .examples('shootkeeper leaks check web-1')
    .action(async (reference: string, options: Output) => {
      const client = connect();
      const leak = await checkLeak(client, (await findLeak(client, reference)).id);
      await show(leak, options, () => describeLeak(leak));
      if (leak.cloud?.error) throw new Refusal(`The check was not complete. ${leak.cloud.error}`);
    });

  leaks
    .command('teardown')
    .description('print a shell script that removes what is left; read it before you run it')
    .argument('<leak>', REFERENCE)
    .examples('shootkeeper leaks teardown web-1 > teardown.sh')
    .action(async (reference: string) => {
      const client = connect();
      const params = { path: { id: (await findLeak(client, reference)).id } };
      process.stdout.write(
        await unwrap(
          client.GET('/v1/admin/leaks/{id}/teardown', { params, parseAs: 'text', headers: { accept: 'text/plain' } }),
        ),
      );
    });

  leaks
    .command('resolve')
    .description('record that the cloud account has been cleaned')
    .argument('<leak>', REFERENCE)
    .reasonOption()
    .outputOption()
    .examples('shootkeeper leaks resolve web-1 --reason "removed 2 volumes"')
    .action(async (reference: string, options: Output & { reason?: string }) => {
      const client = connect();
      const params = { path: { id: (await findLeak(client, reference)).id } };
      const body = { reason: options.reason };
      const leak = await unwrap(client.POST('/v1/admin/leaks/{id}/resolve', { params, body }));
      const outcome = leak.alreadyResolved ? `was already resolved by ${leak.resolvedBy}` : 'is resolved';
      await show(leak, options, () => `The leak of ${leak.clusterName} (${leak.id}) ${outcome}.`);
    });
}

async function checkLeak(client: Client, id: string): Promise<Leak> {
  const params = { path: { id } };
  const before = await unwrap(client.GET('/v1/admin/leaks/{id}', { params }));
  await unwrap(client.POST('/v1/admin/leaks/{id}/check', { params }));
  for (let second = 0; second < CHECK_WAIT_SECONDS; second++) {
    await sleep(1000);
    const leak = await unwrap(client.GET('/v1/admin/leaks/{id}', { params }));
    if (leak.cloud?.checkedAt !== before.cloud?.checkedAt) return leak;
  }
  throw new Refusal(`The check has not ended yet. \`shootkeeper leaks show ${id}\` will have its result.`);
}

/** An open report goes before resolved ones of the same name. */
async function findLeak(client: Client, reference: string): Promise<Leak> {
  for (const resolved of [false, true]) {
    const { items } = await wholeList(client, '/v1/admin/leaks', { query: { resolved } });
    const fitting = items.filter((leak) => [leak.id, leak.clusterId, leak.clusterName].includes(reference));
    if (fitting.length > 1) {
      throw new Refusal(`${reference} is ambiguous. Give the id of one of these:\n${table(fitting, COLUMNS)}`);
    }
    if (fitting[0]) return fitting[0];
  }
  throw new Refusal(`There is no leak report for ${reference}. \`shootkeeper leaks --all\` lists them.`);
}
