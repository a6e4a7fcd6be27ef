import { type Cluster, type Schemas, unwrap } from '@app/client';
import type { Command } from 'commander';
import { connect } from '../api/connect.js';
import { wholeList } from '../api/lists.js';
import { describeAttention, describeNextStep } from '../clusters/describe.js';
import { findCluster, fullName } from '../clusters/find.js';
import { clusterArgument, examples, outputOption } from '../terminal/options.js';
import { isForPeople, type Output, show, showList } from '../terminal/output.js';
import { aligned, type Columns, fields, pairs, section } from '../terminal/table.js';
import { oneLine, tell } from '../terminal/text.js';
import { age } from '../terminal/time.js';
import { ESCALATIONS } from './escalate.js';
import { type FilterOptions, selectorOf, withFilters } from './filters.js';

const DELETION_COLUMNS: Columns<Cluster> = {
  NAME: ({ name }) => name,
  NAMESPACE: ({ namespace }) => namespace,
  TENANT: ({ tenant }) => tenant,
  STATE: ({ state }) => state,
  FOR: ({ deletion }) => age(deletion?.requestedAt),
  ATTENTION: ({ attention }) => attention?.reason,
  ERRORS: ({ shoot }) => [...new Set(shoot?.lastErrors.flatMap(({ codes }) => codes ?? []))].join(','),
  NEXT: ({ deletion }) => describeNextStep(deletion),
};

export function registerInspecting(program: Command): void {
  withFilters(program.command('stuck').description('list the deletions that need a person, longest first'))
    .addOption(outputOption())
    .addHelpText('after', examples('shootkeeper stuck', 'shootkeeper stuck --all --requested-by ci --since 1h'))
    .action(stuck);

  program
    .command('why')
    .description('say what holds a deletion up, whether it can be forced, and what to do')
    .addArgument(clusterArgument())
    .addOption(outputOption())
    .addHelpText('after', examples('shootkeeper why web-1'))
    .action(async (reference: string, options: Output) => {
      const client = connect();
      const cluster = await findCluster(client, reference);
      const params = { path: { id: cluster.id } };
      const diagnosis = await unwrap(client.GET('/v1/admin/clusters/{id}/diagnosis', { params }));
      await show(diagnosis, options, () => describeDiagnosis(cluster, diagnosis));
    });
}

async function stuck(options: FilterOptions & Output): Promise<void> {
  const client = connect();
  const selector = selectorOf(options);
  const list = await wholeList((page) =>
    client.GET('/v1/admin/deletions', { params: { query: { ...selector, ...page } } }),
  );
  await showList(list, options, DELETION_COLUMNS, options.all ? 'No deletions found.' : 'No stuck deletions found.');
  if (!isForPeople(options) || list.items.length === 0) return;
  const { attention, errorCode, credentialsBinding } = list.counts;
  const counts = fields({
    'By reason': pairs(attention),
    'By error code': pairs(errorCode),
    'By credentials': pairs(credentialsBinding),
  });
  tell(['', counts, '`shootkeeper why CLUSTER` says what to do.'].join('\n'));
}

function describeDiagnosis(cluster: Cluster, { summary, blockers, force, actions }: Schemas['Diagnosis']): string {
  const checks = force.checks.map(({ name, passed, detail }) => [passed ? 'met' : 'not met', name, detail]);
  return [
    oneLine(`${fullName(cluster)}: ${summary}`),
    ...section('Needs attention', cluster.attention ? describeAttention(cluster.attention) : ''),
    ...section('In the way', aligned(blockers.map((blocker) => [blocker.type, describeBlocker(blocker)]))),
    ...section(
      force.allowed ? 'An admin can force it now, which skips what is not met' : 'It cannot be forced now',
      aligned(checks),
    ),
    ...section('What you can do, mildest first', actions.map((each) => describeAction(cluster, each)).join('\n')),
  ].join('\n\n');
}

function describeBlocker({ message, codes, ofThisDeletion, since }: Schemas['Blocker']): string {
  const notes = [codes?.join(', '), since && `for ${age(since)}`, ofThisDeletion === false && 'left from earlier work'];
  const note = notes.filter(Boolean).join('; ');
  return note ? `${message} (${note})` : message;
}

/** The command is there to be pasted, so a finalizer goes into it only if a shell reads it as one plain word. */
function describeAction({ id }: Cluster, { action, detail, finalizer }: Schemas['SuggestedAction']): string {
  const advice = `- ${oneLine(detail)}`;
  if (!Object.hasOwn(ESCALATIONS, action)) return advice;
  const which = finalizer ? ` --finalizer ${/^[\w./-]+$/.test(finalizer) ? finalizer : 'NAME'}` : '';
  return `${advice}\n    shootkeeper escalate ${id} ${action}${which} --reason "..."`;
}
