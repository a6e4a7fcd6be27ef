import { type Client, type Schemas, unwrap } from '@app/client';
import { Argument } from 'commander';
import { connect } from '../api/connect.js';
import { tryEach } from '../api/explain.js';
import { wholeList } from '../api/lists.js';
import type { CliCommand } from '../terminal/command.js';
import { Refusal, UsageError } from '../errors.js';
import { confirm, type Consent } from '../terminal/confirm.js';
import { isForPeople, type Output, show, showList } from '../terminal/output.js';
import { type Columns, table } from '../terminal/table.js';
import { countOf, tell, warn } from '../terminal/text.js';
import { age } from '../terminal/time.js';

type Pause = Schemas['Pause'];

const COLUMNS: Columns<Pause> = {
  ID: ({ id }) => id,
  SCOPE: ({ scope }) => scope,
  POLICY: ({ policy }) => policy,
  TENANT: ({ tenant }) => tenant,
  BY: ({ actor }) => actor,
  AGE: ({ since }) => age(since),
  REASON: ({ reason }) => reason,
};

export function registerPauses(program: CliCommand): void {
  program
    .command('pause')
    .summary('stop force, deletions or all writes for many clusters')
    .description(
      'Stops force, every step of deletions, or all writes. Requests are still accepted, and wait. A force that a person asks for overrides every pause.',
    )
    .addArgument(new Argument('<scope>', 'what waits').choices(['force', 'deletions', 'all']))
    .reasonOption({ mandatory: true })
    .option('--policy <policy>', 'only the clusters with this policy')
    .option('--tenant <tenant>', "only this tenant's clusters")
    .outputOption()
    .examples('shootkeeper pause deletions --tenant web --reason "runaway script"')
    .action(async (scope: Pause['scope'], { output, ...rest }: Omit<Schemas['PauseInput'], 'scope'> & Output) => {
      const pause = await unwrap(connect().POST('/v1/admin/pauses', { body: { scope, ...rest } }));
      const paused = `Paused ${scope} for ${countOf(pause.clusters, 'cluster')}.`;
      await show(
        pause,
        { output },
        () => `${paused} A force that a person asks for overrides it. To lift it: shootkeeper resume ${pause.id}`,
      );
      if (pause.clusters === 0) warn(whyIdle(pause));
    });

  program
    .command('pauses')
    .description('list the active pauses')
    .outputOption()
    .examples('shootkeeper pauses')
    .action(async (options: Output) => showList(await listPauses(connect()), options, COLUMNS, 'No pause is on.'));

  program
    .command('resume')
    .description('lift a pause; to end a hold, use `escalate CLUSTER resume`')
    .argument('[pause]', 'the id or the scope of the pause; not needed if there is only one')
    .option('-A, --all', 'lift every pause, or every one with that scope')
    .yesOption()
    .outputOption()
    .examples('shootkeeper resume deletions', 'shootkeeper resume --all --yes')
    .action(resume);
}

function whyIdle({ policy, tenant }: Pause): string {
  const reach = [tenant && `the tenant "${tenant}"`, policy && `the policy "${policy}"`].filter(Boolean).join(' and ');
  const cause = reach ? `no live cluster has ${reach}. Check the spelling` : 'there is no live cluster';
  return `This pause stops nothing now: ${cause}. It does cover clusters that come later.`;
}

function listPauses(client: Client): Promise<Schemas['PauseList']> {
  return wholeList(client, '/v1/admin/pauses', {});
}

async function resume(reference: string | undefined, options: Consent & Output & { all?: boolean }): Promise<void> {
  if (reference === '') throw new UsageError('The pause must not be empty.');
  const client = connect();
  const { items } = await listPauses(client);
  const chosen = items.filter(({ id, scope }) => [undefined, id, scope].includes(reference?.toLowerCase()));
  if (chosen.length === 0 && reference) {
    throw new Refusal(
      `There is no pause ${reference}. \`shootkeeper pauses\` lists those that are on.\n` +
        'To end the hold on one cluster, run `shootkeeper escalate CLUSTER resume --reason "..."`.',
    );
  }
  if (chosen.length > 1 && !options.all) {
    throw new Refusal(`Several pauses fit. Give the id of one, or add --all:\n${table(chosen, COLUMNS)}`);
  }
  if (chosen.length > 0) {
    const question = `Lift ${countOf(chosen.length, 'pause')}? The deletions and forces that were waiting go ahead.`;
    await confirm(`${table(chosen, COLUMNS)}\n${question}`, options);
  } else if (isForPeople(options)) tell('No pause is on.');

  const lifted = await tryEach(
    chosen,
    ({ id }) => id,
    ({ id }) => unwrap(client.DELETE('/v1/admin/pauses/{id}', { params: { path: { id } } })),
  );
  const lines = lifted.map(({ id, scope }) => `Lifted the pause of ${scope} (${id}).`);
  await show({ items: lifted }, options, () => lines.join('\n'));
}
