import { type Client, type Schemas, unwrap } from '@app/client';
import { connect } from '../api/connect.js';
import { inBatches, wholeList } from '../api/lists.js';
import { lineUp } from '../clusters/questions.js';
import { findClusters, parseName } from '../clusters/find.js';
import { changeEach } from '../clusters/outcome.js';
import type { CliCommand } from '../terminal/command.js';
import { Refusal, UsageError } from '../errors.js';
import { confirm, type Consent } from '../terminal/confirm.js';
import { type Output, showList } from '../terminal/output.js';
import type { Columns } from '../terminal/table.js';
import { countOf, someOf } from '../terminal/text.js';

type Wanted = Schemas['Adoption']['shoots'][number];
type Adopted = Schemas['AdoptionResult']['items'][number];

interface AdoptOptions extends Output, Consent, Pick<Schemas['Adoption'], 'tenant' | 'plan' | 'policy'> {
  all?: boolean;
  namespace?: string;
  protect?: boolean;
  dryRun?: boolean;
}

/** The most that the api takes. It lists the namespace for each batch. */
const BATCH_SIZE = 1000;

export function registerAdoption(program: CliCommand): void {
  program
    .command('adopt')
    .description('start managing Shoots that exist already; no spec is changed')
    .argument('[shoots...]', 'each a name or NAMESPACE/NAME')
    .option('-A, --all', 'every Shoot that no cluster owns')
    .option('-n, --namespace <namespace>', 'where the Shoots are; by default the first namespace, or with --all each')
    .option('--tenant <tenant>', 'their tenant')
    .option('--plan <plan>', 'their plan')
    .option('--policy <policy>', 'their deletion policy')
    .option('--protect', 'refuse their deletion until `shootkeeper unprotect`')
    .option('--dry-run', 'show what would be adopted, and do nothing')
    .yesOption()
    .outputOption()
    .examples('shootkeeper adopt --all --dry-run', 'shootkeeper adopt shop --tenant web --protect')
    .action(adopt);

  program
    .command('release')
    .description('stop managing clusters; their Shoots stay')
    .clustersArgument()
    .reasonOption()
    .yesOption()
    .outputOption()
    .examples('shootkeeper release shop --reason "moves to the other platform"')
    .action(release);
}

async function adopt(names: string[], options: AdoptOptions): Promise<void> {
  const { all = false, namespace, tenant, plan, policy, protect: deletionProtection, dryRun = false } = options;
  if (all === names.length > 0) throw new UsageError('Give either the names of Shoots or --all.');
  const client = connect();
  const wanted = all
    ? await unmanaged(client, namespace)
    : names.map(parseName).map((shoot) => ({ ...shoot, namespace: shoot.namespace ?? namespace }));
  if (all && !dryRun && wanted.length > 0) {
    await confirm(`Adopt ${countOf(wanted.length, 'Shoot')}: ${someOf(wanted.map(({ name }) => name))}?`, options);
  }

  const items: Adopted[] = [];
  const batches = inBatches(wanted, BATCH_SIZE);
  for (const shoots of batches) {
    const body = { shoots, tenant, plan, policy, deletionProtection, dryRun };
    const answers = (await unwrap(client.POST('/v1/admin/adoptions', { body }))).items;
    // The api always has room for some, so the rest gets smaller each time.
    const hadNoRoom = (_: unknown, index: number): boolean => answers[index]?.error?.code === 'batch_too_large';
    items.push(...answers.filter((answer, index) => !hadNoRoom(answer, index)));
    if (shoots.some(hadNoRoom)) batches.push(shoots.filter(hadNoRoom));
  }
  const columns: Columns<Adopted> = {
    NAME: ({ name }) => name,
    NAMESPACE: ({ cluster }) => cluster?.namespace,
    TENANT: ({ cluster }) => cluster?.tenant,
    STATE: ({ cluster }) => cluster?.state,
    RESULT: ({ error }) => (error ? `${error.code}: ${error.detail}` : `adopted${dryRun ? ' (dry run)' : ''}`),
  };
  await showList({ items }, options, columns, 'Every Shoot is managed already.');
  const refused = items.filter(({ error }) => error).map(({ name }) => name);
  if (refused.length > 0) throw new Refusal(`Cannot adopt ${countOf(refused.length, 'Shoot')}: ${someOf(refused)}.`);
}

/** With their uids, so that a Shoot that is replaced while the user thinks is not taken. */
async function unmanaged(client: Client, only: string | undefined): Promise<Wanted[]> {
  const { items } = await wholeList(client, '/v1/admin/unmanaged', { query: { namespace: only } });
  return items.map(({ name, namespace, uid }) => ({ name, namespace, uid }));
}

async function release(references: string[], options: Output & Consent & { reason?: string }): Promise<void> {
  const client = connect();
  const clusters = await findClusters(client, references);
  const question = `Stop managing ${countOf(clusters.length, 'cluster')}? shootkeeper will then not retry or force a deletion of theirs.`;
  await confirm(`${lineUp(clusters)}\n${question}`, options);
  const body = { reason: options.reason };
  await changeEach(client, clusters, options, {
    send: ({ id }) => unwrap(client.POST('/v1/admin/clusters/{id}/release', { params: { path: { id } }, body })),
  });
}
