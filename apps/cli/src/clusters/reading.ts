import { type Cluster, messageOf, type Transition } from '@app/client';
import { Option } from 'commander';
import { connect } from '../api/connect.js';
import { wholeList } from '../api/lists.js';
import type { CliCommand } from '../terminal/command.js';
import { type Output, show, showList } from '../terminal/output.js';
import { type Columns, pairs } from '../terminal/table.js';
import { age, inSeconds } from '../terminal/time.js';
import { describeCluster } from './describe.js';
import { type Filters, selectorOf, withFilterOptions } from './filter-options.js';
import { findCluster } from './find.js';

const SORTS = ['createdAt', '-createdAt', '-closedAt'] as const;
type ListOptions = Filters & Output & { sort?: (typeof SORTS)[number] };

const CLUSTER_COLUMNS: Columns<Cluster> = {
  NAME: ({ name }) => name,
  NAMESPACE: ({ namespace }) => namespace,
  TENANT: ({ tenant }) => tenant,
  STATE: ({ state }) => state,
  ATTENTION: ({ attention }) => attention?.reason,
  PLAN: ({ plan }) => plan,
  VERSION: ({ shoot }) => shoot?.kubernetesVersion,
  AGE: ({ createdAt }) => age(createdAt),
};

const WIDE_COLUMNS: Columns<Cluster> = {
  ...CLUSTER_COLUMNS,
  ID: ({ id }) => id,
  POLICY: ({ policy }) => policy,
  'EXTERNAL-ID': ({ externalId }) => externalId,
  LABELS: ({ labels }) => pairs(labels),
};

const TRANSITION_COLUMNS: Columns<Transition> = {
  TIME: ({ at }) => inSeconds(at),
  STATE: ({ to }) => to,
  REASON: ({ reason }) => reason,
  ACTOR: ({ actor }) => actor,
  MESSAGE: messageOf,
};

export function registerReading(program: CliCommand): void {
  withFilterOptions(program.command('list'))
    .alias('ls')
    .description('list clusters, oldest first')
    .addOption(
      new Option('--sort <order>', 'a minus puts the latest first; -closedAt lists closed clusters').choices(SORTS),
    )
    .outputOption('wide')
    .examples(
      'shootkeeper list --attention',
      'shootkeeper list --state ready,hibernated -l team=web -o wide',
      'shootkeeper list --version-expires-before 30d',
    )
    .action(list);

  program
    .command('get')
    .description('show one cluster')
    .clusterArgument()
    .outputOption()
    .examples('shootkeeper get web-1', 'shootkeeper get garden-dev/web-1 -o yaml')
    .action(async (reference: string, options: Output) => {
      const cluster = await findCluster(connect(), reference);
      await show(cluster, options, () => describeCluster(cluster));
    });

  program
    .command('history')
    .description("show a cluster's transitions, also after its deletion")
    .clusterArgument()
    .outputOption('wide')
    .examples('shootkeeper history web-1', 'shootkeeper history web-1 -o wide   # with evidence')
    .action(history);
}

async function list({ output, sort, ...filters }: ListOptions): Promise<void> {
  const query = { ...selectorOf(filters), sort };
  const clusters = await wholeList(connect(), '/v1/clusters', { query });
  const columns = { ...(output === 'wide' ? WIDE_COLUMNS : CLUSTER_COLUMNS) };
  if (sort === '-closedAt') columns.CLOSED = ({ closedAt }) => closedAt && inSeconds(closedAt);
  await showList(clusters, { output }, columns, 'No clusters found.');
}

async function history(reference: string, options: Output): Promise<void> {
  const client = connect();
  const { id } = await findCluster(client, reference);
  const transitions = await wholeList(client, '/v1/clusters/{id}/transitions', { path: { id } });
  const columns: Columns<Transition> = { ...TRANSITION_COLUMNS };
  if (options.output === 'wide') columns.EVIDENCE = ({ evidence }) => JSON.stringify(evidence);
  await showList(transitions, options, columns, 'It has no history.');
}
