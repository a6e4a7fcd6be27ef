// What a reader is told of a deletion. Brakes are looked up for each reader, since starting a pause wakes no cluster.
import type { Cluster } from '../model/cluster.js';
import type { NextStep, Wait } from '../model/deletion.js';
import type { Pause } from '../model/policy.js';
import type { Time } from '../model/time.js';
import { pausesOver, type StepKind } from '../pass/brakes.js';

type Situation = { cluster: Pick<Cluster, 'deletion' | 'hold'>; pauses: Pause[] };

const KINDS: Record<NextStep['action'], StepKind> = {
  hibernate: 'deletion',
  delete: 'deletion',
  retry: 'remedy',
  unblock: 'remedy',
  force: 'force',
};

/** The hold and every pause that stop this kind of step. Those of `force` are all that apply to a deletion. */
export function brakesOf({ cluster, pauses }: Situation, kind: StepKind = 'force'): Wait[] {
  const hold: Wait[] = cluster.hold ? [{ type: 'hold', message: 'The cluster is on hold.' }] : [];
  const paused = pausesOver(kind, pauses, cluster.deletion).map(({ id, scope, reason }): Wait => {
    const what = { force: 'Automatic force is', deletions: 'Deletions are', all: 'Every write is' }[scope];
    return { type: 'pause', message: `${what} paused: ${reason}`, pauseId: id, scope };
  });
  return [...hold, ...paused];
}

/** The next step with all that it waits for. It has a time only if time is what brings it about. */
export function nextStepOf(situation: Situation): (Required<NextStep> & { notBefore: Time | null }) | null {
  const { deletion } = situation.cluster;
  if (!deletion?.nextStep) return null;
  const { action, at, waitsFor = [] } = deletion.nextStep;
  const overridesPauses = action === 'force' && deletion.force.request !== undefined;
  const brakes = brakesOf(overridesPauses ? { ...situation, pauses: [] } : situation, KINDS[action]);
  const all = [...brakes, ...waitsFor];
  // A step that the garden has refused is tried again at its time.
  return { action, at: all.every(({ type }) => type === 'garden') ? at : null, notBefore: at, waitsFor: all };
}
