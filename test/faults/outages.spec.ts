import type { Cluster } from '@app/contract';
import { workerlessSpec } from '../../apps/devstack/src/garden/index.js';
import { untilPasses, type System } from '../support/index.js';
import * as faults from './support/faults.js';
import { isHeldUpByGarden, reach, readinessOf, TEST_TIMEOUT_MS } from './support/observe.js';
import { Stage } from './support/stage.js';
import { throughFault } from './support/through-fault.js';

let stage: Stage;
let system: System;

beforeAll(async () => {
  stage = await Stage.start({ ownPostgres: true });
  system = stage.system;
}, TEST_TIMEOUT_MS);
afterAll(() => stage?.stop());

/** The apis answer with `apiStatus`. A worker is never ready without one of its parts. */
async function expectReportedDown(part: string, apiStatus: number) {
  await untilPasses(async () => {
    const answers = await readinessOf(system);
    expect(answers.map(({ status }) => status)).toEqual([apiStatus, apiStatus, 503, 503]);
    for (const { body } of answers) expect(body.checks[part]).toBe('down');
  });
  for (const service of system.services) expect((await system.clientOf(service).get('/healthz')).status).toBe(200);
}

describe('Redis', () => {
  it.each([
    ['restarted with its jobs', faults.redisRestarted],
    ['killed, and back without its jobs', faults.redisKilled],
    ['silent', faults.redisFrozen],
  ])(
    '%s: requests are accepted, and deletions resume with no restart',
    async (_name, fault) => {
      let accepted!: Cluster;
      await throughFault(stage, fault, async (prefix) => {
        await expectReportedDown('redis', 200);
        accepted = await system.createCluster({ name: `${prefix}meanwhile` });
      });
      await reach(system, accepted, 'ready');
    },
    TEST_TIMEOUT_MS,
  );

  it('emptied under running jobs: nothing is lost', () => throughFault(stage, faults.redisEmptied), TEST_TIMEOUT_MS);
});

describe('PostgreSQL', () => {
  it.each([
    ['restarted', faults.postgresRestarted],
    ['crashed', faults.postgresCrashed],
  ])(
    '%s: each api answers 503 with Retry-After and keeps nothing, and work resumes',
    async (_name, fault) => {
      let name = '';
      await throughFault(stage, fault, async (prefix) => {
        name = `${prefix}refused`;
        await expectReportedDown('postgresql', 503);
        for (const api of system.apis.map((service) => system.clientOf(service))) {
          const create = { name, spec: workerlessSpec() };
          for (const { status, headers, body } of await Promise.all([
            api.get('/v1/clusters'),
            api.post('/v1/clusters', create),
            api.post('/v1/clusters', create, { headers: { 'idempotency-key': name } }),
            api.delete(`/v1/clusters/${crypto.randomUUID()}`),
            api.get('/v1/admin/deletions'),
          ])) {
            expect([status, body.status]).toEqual([503, 503]);
            expect(headers.get('retry-after')).toMatch(/^\d+$/);
            expect(headers.get('content-type')).toMatch(/^application\/problem\+json/);
          }
        }
      });
      expect(await system.api.listAll(`/v1/clusters?name=${name}`)).toEqual([]);
    },
    TEST_TIMEOUT_MS,
  );
});

describe('the garden', () => {
  it.each([
    ['down', faults.gardenDown, true],
    ['answering 5xx', faults.garden5xx, true],
    ['answering 429', faults.garden429, false],
    ['too slow to answer in time', faults.gardenHung, false],
  ])(
    '%s: a request is accepted, shows why it waits, and is carried out later',
    async (_name, fault, losesWatches) => {
      let accepted!: Cluster;
      await throughFault(stage, fault, async (prefix) => {
        accepted = await system.createCluster({ name: `${prefix}meanwhile` });
        expect((await reach(system, accepted, isHeldUpByGarden)).state).toBe('pending');
        if (losesWatches) await expectReportedDown('garden', 200);
      });
      expect((await reach(system, accepted, 'ready')).operation).toMatchObject({ status: 'succeeded', error: null });
    },
    TEST_TIMEOUT_MS,
  );

  it.each([
    ['slow', faults.gardenSlow],
    ['losing the reply to every write', faults.repliesLost],
  ])(
    '%s: work goes on meanwhile',
    (_name, fault) => throughFault(stage, async (each) => ({ tidy: (await fault(each)).end })),
    TEST_TIMEOUT_MS,
  );
});
