// Records the writes of a clean run of each journey, then repeats the journey once for each write and each mishap.
import type { Cluster } from '@app/contract';
import type { System } from '../../support/index.js';
import { leaksOf, TEST_TIMEOUT_MS } from '../support/observe.js';
import { Stage } from '../support/stage.js';
import { JOURNEYS } from './journeys.js';
import { isWrite, kindOf, pointsOf, wasCarriedOut } from './points.js';
import { MISHAPS, Saboteur } from './saboteur.js';

/** A worker that is away misses passing states, and someone may be asked for and then not be needed. */
const INCIDENTAL = /^(shoot_(creating|updating|hibernating|waking)|attention_(raised|cleared))$/;

let stage: Stage;
let system: System;
let saboteur: Saboteur;
let clustersMade = 0;
const cleanRuns = new Map<string, { writes: string[]; result: Awaited<ReturnType<typeof resultOf>> }>();
const trips = new Map<string, Awaited<ReturnType<typeof prepare>>[]>();

async function prepare(journey: string) {
  const name = `c${++clustersMade}`;
  const travel = await JOURNEYS[journey].prepare(system, name);
  const start = system.garden.audit.for(name).length;
  const carriedOut = () => system.garden.audit.for(name).slice(start).filter(isWrite).filter(wasCarriedOut);
  return { name, travel, writes: () => carriedOut().map(kindOf) };
}

/** All that must be the same with and without a mishap. */
async function resultOf(cluster: Cluster, writes: string[]) {
  const { state, operation, attention, deletion } = await system.cluster(cluster);
  const shoot = await system.garden.admin.getShoot(cluster.name);
  const history = await system.transitions(cluster);
  const budgets = 'SELECT budget FROM budget_uses WHERE cluster_id = $1 ORDER BY 1';
  return {
    // A fence only settles a write of unknown fate, and asking for a kubeconfig changes nothing.
    writes: writes.filter((kind) => !/shootkeeper\.dev\/fence|kubeconfig$/.test(kind)),
    cluster: { state, attention, status: operation?.status, error: operation?.error, retries: deletion?.retries },
    history: history
      .filter(({ reason }) => !INCIDENTAL.test(reason))
      .map(({ reason, actor }) => `${reason} by ${actor}`),
    shoot: shoot && { finalizers: shoot.metadata.finalizers?.toSorted(), hibernation: shoot.spec.hibernation },
    leaks: (await leaksOf(system, cluster)).length,
    budgets: await system.database.query(budgets, [cluster.id]),
  };
}

beforeAll(async () => {
  // Every cluster may be waiting in the proxy at once.
  stage = await Stage.start({
    workers: 1,
    apis: 1,
    env: { SHOOTKEEPER_CONCURRENCY: '100', SHOOTKEEPER_GARDEN_QPS: '0' },
  });
  system = stage.system;
  saboteur = new Saboteur(system);
  const journeys = Object.keys(JOURNEYS);
  await Promise.all(
    journeys.map(async (journey) => {
      const { travel, writes } = await prepare(journey);
      const cluster = await travel();
      cleanRuns.set(journey, { writes: writes(), result: await resultOf(cluster, writes()) });
    }),
  );
  await Promise.all(
    journeys.map(async (journey) => {
      const count = cleanRuns.get(journey)!.writes.length * MISHAPS.length;
      trips.set(journey, await Promise.all(Array.from({ length: count }, () => prepare(journey))));
    }),
  );
}, TEST_TIMEOUT_MS);

afterAll(async () => {
  try {
    await saboteur?.settled();
  } finally {
    await stage?.stop();
  }
});

const cases = Object.keys(JOURNEYS).flatMap((journey) => MISHAPS.map((mishap) => [journey, mishap] as const));

it.concurrent.each(cases)(
  '%s ends as a clean one does when %s any one of its writes',
  async (journey, mishap) => {
    const clean = cleanRuns.get(journey)!;
    expect(clean.result.writes).not.toEqual([]);
    await Promise.all(
      pointsOf(clean.writes).map(async (point) => {
        const { name, travel, writes } = trips.get(journey)!.pop()!;
        const trap = saboteur.set(name, point, mishap);
        const cluster = await travel();
        await trap.finish();
        const result = await resultOf(cluster, writes());
        expect({ point, sprung: trap.sprung, ...result }).toEqual({ point, sprung: true, ...clean.result });
      }),
    );
  },
  TEST_TIMEOUT_MS,
);
