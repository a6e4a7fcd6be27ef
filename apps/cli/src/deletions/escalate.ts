import { type Client, type Schemas, unwrap } from '@app/client';
import { Argument } from 'commander';
import { connect } from '../api/connect.js';
import { explainProblem } from '../api/explain.js';
import { inBatches } from '../api/lists.js';
import { verdictOn } from '../clusters/advice.js';
import { describeOutlook } from '../clusters/describe.js';
import { lineUp } from '../clusters/questions.js';
import { findCluster } from '../clusters/find.js';
import { type ChangeOptions, showOutcome, describeState } from '../clusters/outcome.js';
import type { CliCommand } from '../terminal/command.js';
import { Refusal, UsageError } from '../errors.js';
import { confirm, type Consent } from '../terminal/confirm.js';
import { type Output, showList } from '../terminal/output.js';
import { aligned, type Columns, section } from '../terminal/table.js';
import { countOf, someOf, warn } from '../terminal/text.js';
import { type FilterOptions, selectorOf, withFilters } from './filters.js';

type Action = Schemas['EscalationAction'];
type BulkItem = Schemas['BulkEscalationResult']['items'][number];
type EscalateOptions = Consent & { reason: string; finalizer?: string; dryRun?: boolean };

/** `loss` marks those that cannot be undone. */
const ESCALATIONS: Record<Action, { does: string; loss?: string }> = {
  retry: { does: 'ask Gardener to try again' },
  unblock: { does: "run the policy's Cleaners inside the cluster" },
  hold: { does: 'stop every step that has not been sent' },
  resume: { does: 'end a hold' },
  restore: { does: 'cancel the deletion, if it has not gone to the garden' },
  purge: { does: 'end retention now', loss: 'Retention ends now, and all the data inside is deleted.' },
  force: {
    does: 'remove the Shoot and leak its cloud resources; needs an error that allows force',
    loss: 'Machines, load balancers and volumes may stay in the cloud account, and cost money until they are removed by hand.',
  },
  remove_finalizer: {
    does: "remove another controller's finalizer, once Gardener is done",
    loss: 'What that controller has not cleaned up stays behind.',
  },
};

const BATCH_SIZE = 200;

export function registerEscalate(program: CliCommand): void {
  const one = program
    .command('escalate')
    .description('act on a deletion, as an operator or an admin')
    .clusterArgument();
  withEscalation(one)
    .waitOptions({ conflicts: ['dryRun'] })
    .examples(
      'shootkeeper escalate web-1 retry --reason "credential renewed" --wait',
      'shootkeeper escalate web-1 force --reason "account closed, ticket 4711" --wait',
    )
    .action(escalateOne);

  const all = program
    .command('escalate-all')
    .description('act on every deletion that `stuck` lists with these filters');
  withFilters(withEscalation(all))
    .examples('shootkeeper escalate-all retry --credentials-binding aws --reason "key renewed"')
    .action(escalateAll);
}

function withEscalation(command: CliCommand): CliCommand {
  const actions = aligned(Object.entries(ESCALATIONS).map(([action, { does }]) => [action, does]));
  return command
    .addArgument(new Argument('<action>', 'what to do').choices(Object.keys(ESCALATIONS)))
    .reasonOption({ mandatory: true })
    .option('--finalizer <name>', 'for remove_finalizer: the one to remove')
    .option('--dry-run', 'say whether it is allowed, and do nothing')
    .yesOption()
    .outputOption()
    .addHelpText('after', `\n${section('Actions', actions).join()}`);
}

function escalationOf(action: Action, { reason, finalizer }: EscalateOptions): Schemas['Escalation'] {
  if ((action === 'remove_finalizer') !== (finalizer !== undefined)) {
    throw new UsageError('remove_finalizer needs --finalizer NAME, and no other action takes it.');
  }
  return { action, reason, finalizer };
}

async function escalateOne(reference: string, action: Action, options: EscalateOptions & ChangeOptions): Promise<void> {
  const body = escalationOf(action, options);
  if (action === 'hold' && options.wait) throw new UsageError('A held deletion does not end, so leave out --wait.');
  const client = connect();
  const cluster = await findCluster(client, reference);
  const { loss } = ESCALATIONS[action];
  const { note, reason: whyIdle } = verdictOn(cluster, action) ?? {};
  if (note && !options.dryRun) warn(note);
  if (options.dryRun || (loss && !options.yes)) {
    const items = await sendBulk(client, { ...body, clusterIds: [cluster.id], dryRun: true });
    if (options.dryRun) return showBulk(items, options, 'allowed');
    const error = items[0]?.error;
    if (error) throw new Refusal(explainProblem(error));
    await confirm(`${lineUp([cluster])}\n${action} cannot be undone. ${loss}`, options, cluster.name);
  }
  const params = { path: { id: cluster.id } };
  const accepted = await unwrap(client.POST('/v1/admin/clusters/{id}/escalations', { params, body }));
  if (whyIdle) warn(whyIdle);
  await showOutcome(client, [accepted], options, {
    answersAttention: true,
    describe: (now) => `Accepted ${action}. ${describeState(now)}\n${describeOutlook(now)}`.trimEnd(),
  });
}

/** Acts on the very clusters that the question named, whatever the filters match by then. */
async function escalateAll(action: Action, options: EscalateOptions & FilterOptions & Output): Promise<void> {
  const body = escalationOf(action, options);
  const client = connect();
  const preview = await sendBulk(client, { ...body, selector: selectorOf(options), dryRun: true });
  const allowed = preview.filter(({ error }) => !error);
  if (options.dryRun || allowed.length === 0) return showBulk(preview, options, 'allowed');

  const { loss } = ESCALATIONS[action];
  const names = someOf(allowed.map(({ name, clusterId }) => name ?? clusterId));
  for (const note of new Set(allowed.flatMap((item) => item.note ?? []))) warn(note);
  const question = `Escalate ${countOf(allowed.length, 'cluster')} with ${action}: ${names}?`;
  if (loss) await confirm(`${question}\nThis cannot be undone. ${loss}`, options, `${action} ${allowed.length}`);
  else await confirm(question, options);

  const items = preview.filter(({ error }) => error);
  for (const batch of inBatches(allowed, BATCH_SIZE)) {
    const clusterIds = batch.map(({ clusterId }) => clusterId);
    items.push(...(await sendBulk(client, { ...body, clusterIds, dryRun: false })));
  }
  await showBulk(items, options, 'accepted');
}

async function sendBulk(client: Client, body: Schemas['BulkEscalation']): Promise<BulkItem[]> {
  return (await unwrap(client.POST('/v1/admin/escalations', { body }))).items;
}

async function showBulk(items: BulkItem[], options: Output, success: string): Promise<void> {
  const columns: Columns<BulkItem> = {
    NAME: ({ name }) => name,
    ID: ({ clusterId }) => clusterId,
    RESULT: ({ error, note }) => (error ? `${error.code}: ${error.detail}` : note ? `${success}. ${note}` : success),
  };
  await showList({ items }, options, columns, 'No deletion matches.');
  const refused = items.filter(({ error }) => error).length;
  if (refused > 0) throw new Refusal(`Refused for ${refused} of ${countOf(items.length, 'cluster')}.`);
}
