import type { Cluster } from '@app/contract';
import { isShootWrite, type GardenRequest } from '../../../apps/devstack/src/garden/index.js';
import { eventually, type System } from '../../support/index.js';
import { hasForceAnnotation } from '../../support/witness/evidence.js';

/** Longer than a silent watch takes to be noticed. */
export const PATIENTLY = { timeoutMs: 200_000 };
/** For a whole test, or for starting its servers. */
export const TEST_TIMEOUT_MS = 420_000;

export function reach(system: System, cluster: Cluster, goal: Parameters<System['waitFor']>[1]) {
  return system.waitFor(cluster, goal, PATIENTLY);
}

export async function createReady(system: System, fields: Parameters<System['createCluster']>[0]) {
  return reach(system, await system.createCluster(fields), 'ready');
}

export const needs =
  (reason: string) =>
  ({ attention }: Cluster) =>
    attention?.reason === reason;

export const isHeldUpByGarden = ({ operation }: Cluster) => operation?.error?.code === 'garden_unavailable';

/** How often the garden carried out each write that cannot be undone. */
export function deedsOn(system: System, { name }: { name: string }) {
  const writes = system.garden.audit.writes(name).filter(({ user }) => user === system.gardenUser.name);
  return {
    creates: writes.filter(({ verb }) => verb === 'create').length,
    deletes: writes.filter(({ verb }) => verb === 'delete').length,
    forces: writes.filter(({ body }) => hasForceAnnotation(body)).length,
  };
}

export async function reasonsOf(system: System, cluster: Cluster) {
  return (await system.transitions(cluster)).map(({ reason }) => reason);
}

export async function leaksOf(system: System, { id }: Cluster) {
  return (await system.api.listAll('/v1/admin/leaks')).filter(({ clusterId }) => clusterId === id);
}

/** Keeps matching writes waiting in the proxy until `release`. */
export function holdWrites(system: System, matches: (request: GardenRequest) => unknown) {
  const { promise, resolve } = Promise.withResolvers<void>();
  let held = 0;
  const remove = system.garden.intercept((request) => {
    if (!isShootWrite(request) || !matches(request)) return;
    held += 1;
    return promise;
  });
  return {
    reached: () => eventually(() => held > 0, { ...PATIENTLY, intervalMs: 20 }),
    release: () => [remove(), resolve()],
  };
}

/**
 * Has the garden answer writes with 429, which makes the one running worker send nothing for a while. What it decides
 * meanwhile has passed every check and is recorded, but waits for the rate limit. Gives the function that ends the 429s.
 */
export async function throttleWorker(system: System) {
  const end = system.garden.intercept((request) =>
    isShootWrite(request) ? { respond: { status: 429, retryAfterSeconds: 8 } } : undefined,
  );
  await reach(system, await system.createCluster({ name: 'throttled' }), isHeldUpByGarden);
  return end;
}

/** Resolves once a pass has committed to a write for each of these clusters, or has even tried it. */
export function committed(system: System, clusters: Cluster[]) {
  const sql = `SELECT FROM clusters WHERE id = ANY ($1) AND (work->>'intent' IS NOT NULL OR work->'troubles' <> '{}'
    OR (state = 'pending' AND (work->>'createAttempts')::int > 0))`;
  const ids = clusters.map(({ id }) => id);
  return eventually(async () => (await system.database.query(sql, [ids])).length === ids.length, { intervalMs: 200 });
}

export async function readinessOf(system: System, services = system.services) {
  return Promise.all(services.map((service) => system.clientOf(service).get('/readyz')));
}
