import { adviceFor, type Cluster, ProblemError, type Schemas, unwrap } from '@app/client';
import { connect } from '../api/connect.js';
import { wholeList } from '../api/lists.js';
import { describeAdvice } from '../clusters/advice.js';
import { describeAttention, describeNextStep, describeOutlook } from '../clusters/describe.js';
import { findCluster, fullName } from '../clusters/find.js';
import type { CliCommand } from '../terminal/command.js';
import { isForPeople, type Output, show, showList } from '../terminal/output.js';
import { aligned, type Columns, fields, pairs, section } from '../terminal/table.js';
import { oneLine, tell } from '../terminal/text.js';
import { age } from '../terminal/time.js';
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

export function registerInspecting(program: CliCommand): void {
  withFilters(program.command('stuck').description('list the deletions that need a person, longest first'))
    .outputOption()
    .examples('shootkeeper stuck', 'shootkeeper stuck --all --requested-by ci --since 1h')
    .action(stuck);

  program
    .command('why')
    .description('say what blocks a deletion, whether it can be forced, and what to do')
    .clusterArgument()
    .outputOption()
    .examples('shootkeeper why web-1')
    .action(why);
}

async function stuck(options: FilterOptions & Output): Promise<void> {
  const list = await wholeList(connect(), '/v1/admin/deletions', { query: selectorOf(options) });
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

async function why(reference: string, options: Output): Promise<void> {
  const client = connect();
  const cluster = await findCluster(client, reference);
  const params = { path: { id: cluster.id } };
  try {
    const diagnosis = await unwrap(client.GET('/v1/admin/clusters/{id}/diagnosis', { params }));
    await show(diagnosis, options, () => describeCause(cluster, diagnosis));
  } catch (error) {
    // A tenant may not read the diagnosis, but its cluster says most of it.
    if (!(error instanceof ProblemError && error.status === 403 && isForPeople(options))) throw error;
    await show(cluster, options, () => describeCause(cluster));
  }
}

function describeCause(cluster: Cluster, diagnosis?: Schemas['Diagnosis']): string {
  const { attention, state } = cluster;
  const { stage = `The cluster is ${state}.`, blockers = [], force, actions = [] } = diagnosis ?? {};
  const checks = force?.checks.map(({ name, passed, detail }) => [passed ? 'met' : 'not met', name, detail]) ?? [];
  return [
    oneLine(`${fullName(cluster)}: ${stage}`),
    ...section('Needs attention', attention ? describeAttention(attention) : ''),
    ...section('Outlook', describeOutlook(cluster)),
    ...section('In the way', aligned(blockers.map((blocker) => [blocker.type, describeBlocker(blocker)]))),
    ...section(
      force?.allowed ? 'An operator can force it now, which skips what is not met' : 'It cannot be forced now',
      aligned(checks),
    ),
    ...describeAdvice(cluster, adviceFor(cluster, actions)),
    ...(attention ? [`The runbook has more: docs/runbook.md#${attention.reason}`] : []),
  ].join('\n\n');
}

function describeBlocker({ message, codes, ofThisDeletion, since }: Schemas['Blocker']): string {
  const notes = [codes?.join(', '), since && `for ${age(since)}`, ofThisDeletion === false && 'left from earlier work'];
  const note = notes.filter(Boolean).join('; ');
  return note ? `${message} (${note})` : message;
}
