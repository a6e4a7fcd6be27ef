import { workerlessSpec } from '../../apps/devstack/src/garden/index.js';
import { eventually, startSystem, type System } from '../support/index.js';
import { mostAtOnce, startRollout, toVersion } from '../support/rollouts.js';
import { withRedis } from './support/faults.js';
import { PATIENTLY, TEST_TIMEOUT_MS } from './support/observe.js';

const CLUSTERS = 200;
const MAX_PARALLEL = 25;

let system: System;
beforeAll(async () => {
  system = await startSystem({ stepMs: 0, progressWrites: 0, env: { SHOOTKEEPER_GARDEN_QPS: '1000' } });
}, TEST_TIMEOUT_MS);
afterAll(() => system?.stop());

it(
  'upgrades 200 clusters once each, through killed workers and a Redis that loses everything',
  async () => {
    const spec = { ...workerlessSpec(), kubernetes: { version: '1.33.5' } };
    for (let made = 0; made < CLUSTERS; made += 20) {
      await Promise.all(Array.from({ length: 20 }, () => system.createCluster({ spec })));
    }
    const ready = (version: string) => system.api.listAll(`/v1/clusters?state=ready&kubernetesVersion=${version}`);
    await eventually(async () => (await ready('1.33')).length === CLUSTERS, { ...PATIENTLY, intervalMs: 1000 });

    // The worker dies with the rollout's lease in hand: it is asking the garden about the next cluster.
    const [first, second] = system.workers;
    await second.kill();
    let reads = 0;
    const killed = Promise.withResolvers();
    const stopIntercepting = system.garden.intercept(async ({ verb, resource }) => {
      if (verb === 'get' && resource === 'shoots' && ++reads === 40) killed.resolve(await first.kill());
    });
    const request = { selector: { kubernetesVersion: '1.33' }, patch: toVersion('1.34.3'), maxParallel: MAX_PARALLEL };
    const rollout = await startRollout(system, request);
    await killed.promise;
    stopIntercepting();
    expect((await rollout.reaches('running')).counts.waiting).toBeGreaterThan(0);
    await Promise.all([first.start(), second.start()]);

    await rollout.reaches(({ counts }) => counts.succeeded >= 80, PATIENTLY);
    await withRedis(system, (redis) => redis.flushall());
    await rollout.reaches(({ counts }) => counts.succeeded >= 120, PATIENTLY);
    await second.kill();

    const { counts } = await rollout.reaches('done', PATIENTLY);
    expect(counts).toEqual({ waiting: 0, running: 0, succeeded: CLUSTERS, failed: 0, skipped: 0 });
    expect(await ready('1.34.3')).toHaveLength(CLUSTERS);
    const clusters = await rollout.clusters();
    const most = await mostAtOnce(system, clusters);
    expect(most).toBeGreaterThan(1);
    expect(most).toBeLessThanOrEqual(MAX_PARALLEL);
    const upgrades = (name: string) =>
      system.garden.audit.writes(name).filter(({ verb, body }: any) => verb === 'patch' && body?.spec?.kubernetes);
    expect(clusters.map(({ name }) => upgrades(name).length)).toEqual(Array(CLUSTERS).fill(1));
    const requests = await system.api.listAll('/v1/admin/audit?kind=cluster');
    expect(requests.filter(({ action }) => action === 'update')).toHaveLength(CLUSTERS);
  },
  TEST_TIMEOUT_MS,
);
