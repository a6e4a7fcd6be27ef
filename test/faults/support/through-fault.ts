import type { Cluster } from '@app/contract';
import { bodyOf, type System } from '../../support/index.js';
import type { Fault } from './faults.js';
import { createReady, deedsOn, holdWrites, leaksOf, needs, reach, reasonsOf } from './observe.js';
import type { Stage } from './stage.js';

let runs = 0;

/**
 * Lets a fault strike while a create, a graceful deletion, a forced one, one that must not be forced and a retirement
 * are under way, and while Shoots change behind shootkeeper's back. `during` runs before the fault ends. Then all of it
 * must finish, once, in the same processes.
 */
export async function throughFault(stage: Stage, fault: Fault, during?: (prefix: string) => Promise<unknown>) {
  const { system } = stage;
  const prefix = `f${++runs}-`;
  const fleet = await prepare(system, prefix);
  const pids = new Map(system.services.map((service) => [service, service.pid]));

  const hold = holdWrites(system, ({ name }) => name?.startsWith(prefix));
  const [created] = await Promise.all([
    system.createCluster({ name: `${prefix}created` }),
    ...[fleet.graceful, fleet.forced, fleet.uncoded, fleet.retired].map((cluster) => system.deleteCluster(cluster)),
  ]);
  await hold.reached();
  const begun = await Promise.try(fault, stage).finally(hold.release);
  try {
    try {
      await system.garden.admin.finishDeletion(fleet.finishing.name);
      await system.garden.admin.deleteShoot(fleet.kubectl.name);
      await during?.(prefix);
    } finally {
      await begun.end?.();
    }
    await expectAllCarriedOut(system, { ...fleet, created });
    for (const [service, pid] of pids) if (service.running) expect(service.pid).toBe(pid);
  } finally {
    await begun.tidy?.();
  }
  await system.waitUntilReady();
}

async function prepare(system: System, prefix: string) {
  const ready = (name: string, policy: string, script?: string) =>
    createReady(system, { name: prefix + name, policy, script });
  const [bystander, graceful, forced, uncoded, retired, finishing, kubectl] = await Promise.all([
    ready('bystander', 'hasty'),
    ready('graceful', 'hasty'),
    ready('forced', 'hasty', 'delete-error'),
    ready('uncoded', 'hasty', 'text-only'),
    ready('retired', 'retaining'),
    ready('finishing', 'patient', 'manual'),
    ready('kubectl', 'patient'),
  ]);
  await system.deleteCluster(finishing);
  await reach(system, finishing, ({ deletion }) => deletion?.startedAt);
  return { bystander, graceful, forced, uncoded, retired, finishing, kubectl };
}

async function expectAllCarriedOut(system: System, fleet: Awaited<ReturnType<typeof prepare>> & { created: Cluster }) {
  const { bystander, created, graceful, forced, uncoded, retired, finishing, kubectl } = fleet;
  await reach(system, created, 'ready');
  await reach(system, retired, 'retained');
  bodyOf(await system.api.post(`/v1/clusters/${retired.id}/restore`), 202);
  for (const cluster of [graceful, finishing, kubectl, forced]) await reach(system, cluster, 'deleted');
  await reach(system, uncoded, needs('no_listed_error'));
  expect((await reach(system, retired, 'ready')).shoot?.uid).toBe(retired.shoot?.uid);

  const untouched = { creates: 1, deletes: 0, forces: 0 };
  const deleted = { ...untouched, deletes: 1 };
  const deeds = Object.entries(fleet).map(([role, cluster]) => [role, deedsOn(system, cluster)]);
  expect(Object.fromEntries(deeds)).toEqual({
    ...{ bystander: untouched, created: untouched, retired: untouched, kubectl: untouched },
    ...{ graceful: deleted, uncoded: deleted, finishing: deleted, forced: { ...deleted, forces: 1 } },
  });
  expect(system.garden.audit.writes(bystander.name)).toHaveLength(1);
  expect((await system.transitions(bystander)).at(-1)?.reason).toBe('shoot_ready');
  expect(await reasonsOf(system, graceful)).toContain('delete_sent');
  expect(await reasonsOf(system, kubectl)).toContain('deleted_outside');
  expect(await leaksOf(system, forced)).toHaveLength(1);
}
