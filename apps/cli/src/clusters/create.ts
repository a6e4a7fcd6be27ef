import { type Client, type Cluster, type Schemas, unwrap } from '@app/client';
import { connect } from '../api/connect.js';
import { tryEach } from '../api/explain.js';
import type { CliCommand } from '../terminal/command.js';
import { collect, collectPairs, timeFrom } from '../terminal/parsers.js';
import { Refusal, UsageError } from '../errors.js';
import { collectJson, collectText, type CreateFlags, withFlags } from './create-flags.js';
import { fullName } from './find.js';
import { type ChangeOptions, showOutcome } from './outcome.js';
import { parameterOption, withParameters } from './parameters.js';

type CreateOptions = CreateFlags &
  ChangeOptions & { file?: string[]; param?: Record<string, string>; dryRun?: boolean };

export function registerCreate(program: CliCommand): void {
  program
    .command('create')
    .summary('create a cluster from a plan or a file')
    .description(
      "Creates a cluster from a plan, or one for each document of a file: the api's request, or a whole Shoot " +
        'manifest. Flags override the file.',
    )
    .argument('[name]', "the cluster's name, which is its Shoot's too")
    .option('--plan <plan>', 'the plan; `shootkeeper show plans` lists them')
    .option('-f, --file <path>', 'a YAML or JSON file or a folder of them; - is standard input', collect)
    .addOption(parameterOption())
    .option('--set <path=text>', 'set a field of the spec to this text; may be repeated', collectText)
    .option(
      '--set-json <path=json>',
      'set a field of the spec to a number, a boolean, a list or an object',
      collectJson,
    )
    .option('-n, --namespace <namespace>', "the project namespace; the default is the tenant's first")
    .option('--tenant <tenant>', "the tenant, if not your token's")
    .option('--external-id <id>', "the platform's own key")
    .option('-l, --label <key=value>', 'a label; may be repeated', collectPairs)
    .option('--annotation <key=value>', 'an annotation; may be repeated', collectPairs)
    .option('--policy <policy>', "the deletion policy, if not the plan's")
    .option('--protect', 'refuse deletion until `shootkeeper unprotect`')
    .option('--expires <when>', 'delete it after a duration, such as 8h, or at an RFC 3339 time', timeFrom('ahead'))
    .dryRunOption('ask the garden, and create nothing')
    .waitOptions()
    .outputOption()
    .examples(
      'shootkeeper create web-1 --plan small -p nodes=4 --set region=eu-west-1 -l team=web --wait',
      'shootkeeper create -f shoot.yaml --expires 8h --dry-run',
    )
    .action(create);
}

async function create(name: string | undefined, options: CreateOptions): Promise<void> {
  const { file, plan, dryRun = false } = options;
  if (!file && !(name && plan)) throw new UsageError('Give a name and --plan, or a file with -f.');
  const client = connect();
  const requests = file
    ? await (await import('./create-files.js')).readRequests(file, name, options)
    : [{ source: '', body: withFlags({}, name, options) }];
  const sendAll = (asDryRun: boolean): Promise<Cluster[]> =>
    tryEach(
      requests,
      ({ source }) => source,
      async ({ body }) => send(client, await withParameters(client, body, options.param), asDryRun),
    );

  if (requests.length > 1 && !dryRun && (await sendAll(true)).length < requests.length) {
    throw new Refusal('No cluster was created.');
  }
  const describe = dryRun ? (cluster: Cluster) => `${fullName(cluster)} can be created (dry run).` : undefined;
  await showOutcome(client, await sendAll(dryRun), options, { asked: requests.length, describe, warnsOf: () => true });
}

function send(client: Client, body: object, dryRun: boolean): Promise<Cluster> {
  return unwrap(client.POST('/v1/clusters', { params: { query: { dryRun } }, body: body as Schemas['CreateCluster'] }));
}
