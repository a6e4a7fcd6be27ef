import { setTimeout as sleep } from 'node:timers/promises';
import { BareClient } from '../clients/bare-client.js';
import { atRate, range } from '../clients/pacing.js';
import { watchingCommits } from '../stack/commits.js';
import { BARE_NAMESPACE } from '../stack/garden.js';
import { percentile, show, spreadOf } from '../statistics.js';
import type { Row } from './row.js';

const DELETIONS = 40;
const FINISHED = { type: 'Delete', state: 'Succeeded', progress: 100 };

/**
 * shootkeeper beside a stand-in for a manager that polls each deleting cluster. The stand-in is these few lines, and
 * not Kyma's code. Gardener finishes the deletions of both one by one, spread evenly over two polling intervals.
 */
export const polling: Row = async function* (stack, { pollSeconds }) {
  const { garden } = stack;
  const annotations = { 'dev-garden/script': 'manual' };
  const standIn = new BareClient(garden.user);
  const names = stack.names(DELETIONS);
  const stopWatching = await standIn.watch();
  await standIn.create(names, { annotations, finalizers: [] }).finally(stopWatching);
  const clusters = await stack.createReady(DELETIONS, { annotations });

  await garden.takeRequests();
  await stack.delete(clusters);
  await stack.untilAll(clusters, `deletion ->> 'startedAt' IS NOT NULL`);
  standIn.requests = 0;
  await Promise.all(names.map((name) => standIn.startDeletion(name)));
  const noticed = names.map(async (name) => {
    do await sleep(pollSeconds * 1000);
    while (await standIn.exists(name));
    return performance.now();
  });

  const perSecond = DELETIONS / (2 * pollSeconds);
  await sleep(500 / perSecond);
  const delays = await watchingCommits(stack, (nextMove) =>
    atRate(range(DELETIONS), perSecond, async (index, finishedAt) => {
      const { id, name } = clusters[index]!;
      const [ours, theirs] = await Promise.all([
        nextMove(id, 'deleted'),
        noticed[index]!,
        garden.report(name, FINISHED),
        garden.report(names[index]!, FINISHED, { namespace: BARE_NAMESPACE }),
      ]);
      return { ours: ours - finishedAt, theirs: theirs - finishedAt };
    }),
  );

  const ourRequests = (await garden.takeRequests()).filter(({ name, resource }) => name && resource === 'shoots');
  const sides = [
    ['shootkeeper', delays.map(({ ours }) => ours), ourRequests.length],
    [`a stand-in that polls every ${pollSeconds} s`, delays.map(({ theirs }) => theirs), standIn.requests],
  ] as const;
  for (const [who, ms, requests] of sides) {
    yield {
      ...{ what: `Noticing that a deletion has ended, median: ${who}`, value: percentile(ms, 50), unit: 'ms' },
      detail: `${spreadOf(ms)}; ${show(requests / DELETIONS)} requests a deletion`,
    };
  }
};
