import { type Cluster, isClosed, nextStepOf, type Pause } from '@app/lifecycle';
import type { JobResult } from '@app/queue';
import type { PassRecord } from './decide-loop.js';

/** Words a pass for Bull Board. The pass has failed if the garden refused, or did not answer, one of its requests. */
export function resultOf({ cluster, pauses, attempts, ending }: PassRecord): JobResult {
  const requests = attempts.map(({ action, outcome }) => `${action.step} (${outcome.kind})`);
  const summary = [
    `Cluster ${cluster.name} of ${cluster.tenant} is ${inWords(cluster.state)}.`,
    requests.length > 0 ? `The pass asked the garden for: ${requests.join(', ')}.` : 'The pass sent nothing.',
    ...(ending
      ? waitsOf(cluster, pauses)
      : ['The cluster changed during the pass, so another pass goes on from here.']),
  ].join(' ');
  const causes = attempts.flatMap(({ outcome }) => ('mayHaveLanded' in outcome ? [outcome.message] : []));
  return { summary, failure: causes.at(-1) };
}

const inWords = (code: string): string => code.replaceAll('_', ' ');

function waitsOf(cluster: Cluster, pauses: Pause[]): string[] {
  const { attention, operation, dueAt } = cluster;
  const next = isClosed(cluster) ? null : nextStepOf({ cluster, pauses });
  const isUnderWay = operation !== null && operation.finishedAt === null;
  const waits = [
    attention && `It needs a person: ${inWords(attention.reason)}.`,
    cluster.hold && !next && 'The cluster is on hold.',
    isUnderWay && `Its ${operation.type} operation is at ${operation.progress}%.`,
    next && `The next step is ${next.action}${next.at ? `, from ${next.at}` : ''}.`,
    ...(next?.waitsFor ?? []).map(({ message }) => message.replace(/\.?$/, '.')),
    dueAt && `The next pass is due at ${dueAt}, or sooner if the Shoot changes.`,
  ].filter((sentence) => typeof sentence === 'string');
  return waits.length > 0 ? waits : ['It waits for nothing.'];
}
