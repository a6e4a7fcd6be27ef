import type { Schemas } from '@app/client';
import { changeInOneLine } from '../clusters/changes.js';
import { type Columns, fields, section, table } from '../terminal/table.js';
import { countOf } from '../terminal/text.js';
import { age, moment } from '../terminal/time.js';

export type Rollout = Schemas['Rollout'];
type ListedCluster = Pick<Schemas['RolloutCluster'], 'name' | 'namespace' | 'tenant' | 'status' | 'reason' | 'message'>;

export const ROLLOUT_COLUMNS: Columns<Rollout> = {
  ID: ({ id }) => id,
  STATUS: ({ status }) => status,
  WAITING: ({ counts }) => counts.waiting,
  RUNNING: ({ counts }) => counts.running,
  SUCCEEDED: ({ counts }) => counts.succeeded,
  FAILED: ({ counts }) => counts.failed,
  SKIPPED: ({ counts }) => counts.skipped,
  BY: ({ createdBy }) => createdBy,
  AGE: ({ createdAt }) => age(createdAt),
};

const WHICH: Columns<ListedCluster> = {
  CLUSTER: ({ namespace, name }) => `${namespace}/${name}`,
  TENANT: ({ tenant }) => tenant,
};

export function progressOf({ counts: { waiting, running, succeeded, failed, skipped } }: Rollout): string {
  return `${succeeded} succeeded, ${failed} failed, ${skipped} skipped, ${running} running, ${waiting} waiting`;
}

export function describeStatus(rollout: Rollout): string {
  return `Rollout ${rollout.id} is ${rollout.status}: ${progressOf(rollout)}.`;
}

export function describeRollout(rollout: Rollout, clusters: ListedCluster[]): string {
  const { id, status, selector, patch, override, maxParallel, maxFailures, createdBy, createdAt, finishedAt } = rollout;
  const summary = fields({
    Rollout: id,
    Status: status,
    Clusters: progressOf(rollout),
    Selector: JSON.stringify(selector),
    Change: patch ? `${JSON.stringify(patch)}${override ? ', overriding plans' : ''}` : "to each plan's revision",
    Limits: `${maxParallel} at once; it halts at ${countOf(Math.max(maxFailures, 1), 'failure')}`,
    Started: `${moment(createdAt)} by ${createdBy}`,
    Ended: finishedAt && moment(finishedAt),
  });
  if (clusters.length === 0) return summary;
  const rows = table(clusters, {
    ...WHICH,
    STATUS: (each) => each.status,
    REASON: ({ reason }) => reason,
    MESSAGE: ({ message }) => message,
  });
  return [summary, ...section('Clusters', rows)].join('\n');
}

const OUTLOOKS: Record<string, string> = { waiting: 'change', skipped: 'skip', failed: 'fail' };

export function describePreview({ selected, items }: Schemas['RolloutPreview']): string {
  const rows = table(items, {
    ...WHICH,
    WOULD: ({ status, reason }) => (status === 'waiting' && reason ? 'wait' : OUTLOOKS[status]),
    DETAIL: ({ message, changes, omittedChanges }) =>
      [message, ...changes.map(changeInOneLine), omittedChanges > 0 && `${omittedChanges} more`]
        .filter(Boolean)
        .join('; '),
  });
  const rest = selected > items.length ? ` These are the first ${items.length}; --dry-run shows all.` : '';
  return `${rows}\nThe selection has ${countOf(selected, 'cluster')}.${rest}`;
}
