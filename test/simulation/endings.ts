// What must hold once faults have stopped.
import { type Actors, FOREIGN_FINALIZER, SCHEDULES } from './actors.js';
import { FORCE, hibernationOf, isAsleep, OUR_FINALIZER } from './garden.js';
import type { History } from './history.js';
import { must } from './witness.js';
import type { World } from './world.js';

const LONG_ENOUGH_SECONDS = 100_000;

/** The garden stays as broken as it is, and nobody helps. */
export function leaveAlone(world: World, actors: Actors): void {
  actors.play({ do: 'late writes land' });
  actors.play({ do: 'run', seconds: LONG_ENOUGH_SECONDS });
  const { cluster, garden, witness, policy, pauses, gardenlet } = world;
  const { state, attention, operation, deletion } = cluster;
  const isOpen = state !== 'deleted' && state !== 'released';
  if (isOpen && witness.deletion) must(attention, 'every deletion ends or asks for a person');
  if (operation && !operation.finishedAt) must(attention, 'every operation ends or asks for a person');
  if (isOpen && cluster.expiresAt && !cluster.deletionProtection) must(deletion || attention, 'expiry is carried out');
  if (state === 'failed') must(attention, 'a failed cluster asks for a person');
  if (state === 'deleted') must(garden.truth?.maker !== 'shootkeeper', 'a deleted cluster leaves no Shoot behind');
  if (witness.forcedBy) must(witness.leakReported, 'a forced cluster has a leak report');
  if (!isOpen && !witness.leakReported)
    must(witness.forcesSpent === 0, 'a force that was not sent gives its budget back');
  must(Math.max(...world.pausesBetweenPassesMs) >= 30_000, 'a cluster at rest is polled slowly, if at all');

  const { shoot, truth } = garden;
  // No force can be promised while the garden does not take it, and the deletion has asked for a person.
  if (garden.defect !== 'is sound' && garden.defect !== 'drops a grace annotation') return;
  if (state !== 'deleting' || !shoot?.metadata.deletionTimestamp || !shoot.metadata.finalizers?.includes('gardener'))
    return;
  const isAuto = policy.force.mode === 'auto' && (cluster.origin === 'created' || policy.force.adopted === 'auto');
  const isFree = !witness.deletion!.held && pauses.length === 0 && witness.deletion!.graceSeconds !== null;
  const hasCause = shoot.status?.lastErrors?.some(
    (error) =>
      truth!.raisedByDeletion.get(error) === shoot.metadata.generation &&
      shoot.status!.lastOperation!.description!.includes(error.description) &&
      (policy.force.codes as string[]).includes(error.codes?.[0] ?? '') &&
      error.codes!.length === 1,
  );
  const isUndecided = witness.deletion!.lastRetriesAtMost >= 2 && attention?.reason === 'approval_needed';
  if (isAuto && isFree && hasCause && !isUndecided)
    must(shoot.metadata.annotations?.[FORCE], 'a deletion with cause is forced in the end');
  if (gardenlet.ailments.delete !== 'hang' && deletion!.nextStep?.action === 'force' && isFree) {
    must(false, 'no force is announced that will never come');
  }
}

/** An operator mends the garden, lifts every brake and asks for a retry. Then all that was accepted must be done. */
export function mendEverything(world: World, actors: Actors, history: History): void {
  const { garden, witness } = world;
  Object.assign(world.gardenlet.ailments, { reconcile: 'none', delete: 'none', force: 'none' });
  garden.refuses = 'nothing';
  garden.defect = 'is sound';
  garden.setFinalizer(FOREIGN_FINALIZER, false);
  actors.play({ do: 'lift pauses' });
  if (witness.deletion?.held || witness.keptHold) actors.play({ do: 'escalate', action: 'resume', by: 'ada' });
  actors.play({ do: 'run', seconds: 1000 });
  if (world.cluster.state === 'failed') actors.play({ do: 'request', to: 'retry' });
  else if (world.cluster.state.endsWith('deleting')) actors.play({ do: 'escalate', action: 'retry', by: 'ada' });
  actors.play({ do: 'run', seconds: LONG_ENOUGH_SECONDS });

  const { cluster } = world;
  const { shoot, truth } = garden;
  const ours = truth?.maker === 'stranger' ? null : shoot;
  must(cluster.dueAt === null, 'no pass is due for a cluster at rest');
  if (witness.deletion && !witness.released) {
    return must(cluster.state === 'deleted' && !ours, 'an accepted DELETE is carried out, and leaves no Shoot');
  }
  if (!ours) return must(witness.released || cluster.state === 'failed', 'a cluster with no Shoot has failed');
  const { labels, annotations, finalizers = [], deletionTimestamp } = ours.metadata;
  const isHeld = finalizers.includes(OUR_FINALIZER);
  if (witness.released) {
    const marks = Object.keys({ ...labels, ...annotations }).filter((key) => key.startsWith('shootkeeper.dev/'));
    must(marks.length === 0 && !isHeld, 'release takes our marks off');
  } else {
    const isKeptPastExpiry = cluster.deletionProtection && cluster.expiresAt && cluster.expiresAt <= world.moment.now;
    if (isKeptPastExpiry) must(cluster.attention?.reason === 'expiry_blocked', 'an expiry that is blocked is told');
    must(
      cluster.state === (isAsleep(ours) ? 'hibernated' : 'ready') && (!cluster.attention || isKeptPastExpiry),
      'a mended cluster comes to rest',
    );
    must(isHeld === (world.finalizer.strategy !== 'off'), 'our finalizer follows the strategy');
    must(labels?.['shootkeeper.dev/cluster-id'] === cluster.id, 'our label stays on');
    must(ours.spec.purpose === cluster.spec.purpose, 'the Shoot has the spec that the cluster shows');
    if (!witness.reached.has('garden_refused')) {
      must(ours.spec.purpose === actors.purpose, 'an accepted PATCH is carried out');
      must(isAsleep(ours) === (actors.asleep ?? isAsleep(ours)), 'the power state is the one last asked for');
    }
  }
  if (deletionTimestamp) return;
  const schedules = JSON.stringify(hibernationOf(ours).schedules);
  must(schedules === JSON.stringify(history.hibernation === 'schedule' ? SCHEDULES : undefined), 'schedules come back');
  must(
    !Object.keys(annotations ?? {}).some((key) => /confirmation|grace/.test(key)),
    'a deletion called off leaves no trace',
  );
}
