// Plays the client's part of each recording of a real Gardener against the dev garden, and compares what a watch sees.
import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { specWithWorkers, workerlessSpec } from '../../apps/devstack/src/garden/index.js';
import { Informer } from '../../apps/devstack/src/garden/kube/informer.js';
import { eventually } from '../support/index.js';
import { bareGarden, FORCE, OPERATION, type BareGarden } from './bare-garden.js';

const TRACES = new URL('../../../shared/traces/', import.meta.url);
const withRecordings = existsSync(TRACES) ? describe : describe.skip;

function recording(name: string): any[] {
  const lines = String(gunzipSync(readFileSync(new URL(`${name}.jsonl.gz`, TRACES))));
  return lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).object);
}

/** What the rules can tell from one version of a Shoot. */
function stepOf({ metadata, spec, status = {} }: any) {
  const { lastOperation: last, lastErrors = [] } = status;
  return {
    generation: metadata.generation,
    observedGeneration: status.observedGeneration,
    operation: status.observedGeneration ? `${last.type}/${last.state}` : 'none',
    isScheduled: Boolean(spec.seedName),
    isDeleting: Boolean(metadata.deletionTimestamp),
    isForced: metadata.annotations?.[FORCE] === 'true',
    wantsHibernation: spec.hibernation?.enabled === true,
    isHibernated: status.hibernated === true,
    isInRetryCycle: Boolean(status.retryCycleStartTime),
    errors: lastErrors.map(({ codes, description, lastUpdateTime }) => ({
      codes,
      raisedWhile: /Error (reconciling|deleting)/.exec(description)?.[1],
      hasTime: Boolean(lastUpdateTime),
    })),
  };
}

/** One step for each change of generation or state. The recorded seed's own mishaps, which have no code, are left out. */
function sequenceOf(shoots: any[]) {
  const isMishap = ({ operation, isForced, errors }) =>
    operation.endsWith('/Error') && (operation === 'Create/Error' || isForced) && !errors[0].codes;
  const keyOf = (step) => [step?.generation, step?.observedGeneration, step?.operation].join();
  return shoots
    .map(stepOf)
    .filter((step) => !isMishap(step))
    .filter((step, index, steps) => keyOf(step) !== keyOf(steps[index - 1]));
}

withRecordings('beside the recordings in ../shared/traces', () => {
  let g: BareGarden;
  let informer: Informer<any>;
  const seen: any[] = [];
  const versionsOf = (name) => seen.filter(({ metadata }) => metadata.name === name);

  beforeAll(async () => {
    g = await bareGarden({ rateLimitRetryMs: 0 });
    informer = new Informer(g.admin.kube, g.path(), { changed: (shoot) => seen.push(shoot), gone: () => {} });
    await informer.start();
  });
  afterAll(async () => {
    informer.stop();
    await g.stop();
  });

  /** Sends the request that raised the generation in the recording. Gardener itself schedules, and retries a creation. */
  async function actAsClient(name, before, after) {
    if (after.generation === before.generation || !before.isScheduled) return;
    if (after.isForced && !before.isForced) return g.admin.annotate(name, { [FORCE]: 'true' });
    if (after.isDeleting && !before.isDeleting) return g.admin.deleteShoot(name);
    if (after.isDeleting) return g.admin.annotate(name, { [OPERATION]: 'retry' });
    if (before.operation === 'Create/Failed') return;
    await g.admin.waitUntilSettled(name);
    if (after.wantsHibernation === before.wantsHibernation) return g.admin.annotate(name, { [OPERATION]: 'reconcile' });
    return g.admin.patchShoot(name, { spec: { hibernation: { enabled: after.wantsHibernation } } });
  }

  async function replay(name: string, script: string, expected: any[]) {
    // A finalizer makes the last status of a deletion a version of its own, as it does in the recordings.
    await g.admin.createShoot({ name, script, finalizers: ['example.com/keep'] });
    for (const [index, step] of expected.entries()) {
      const steps = await eventually(() => sequenceOf(versionsOf(name)).length > index && sequenceOf(versionsOf(name)));
      expect(steps.slice(0, index + 1)).toEqual(expected.slice(0, index + 1));
      if (index + 1 < expected.length) await actAsClient(name, step, expected[index + 1]);
    }
  }

  // A number ends the comparison early, where the recording goes on with a change in the cloud or in mid-attempt.
  it.concurrent.each([
    ['real', 'delete-error:ERR_INFRA_UNAUTHENTICATED', Infinity],
    ['unauth', 'delete-error:ERR_INFRA_UNAUTHENTICATED', Infinity],
    ['deps', 'delete-error', Infinity],
    ['quota', 'delete-error:ERR_INFRA_QUOTA_EXCEEDED', Infinity],
    ['heal', 'delete-error:ERR_INFRA_UNAUTHENTICATED,heals-on-retry', Infinity],
    ['stale', 'stale-error:0', Infinity],
    ['stale2', 'create-error', Infinity],
    ['staleext', 'stale-extension-error', Infinity],
    ['dnsinit', 'incomplete-dns', Infinity],
    ['keep', 'healthy', Infinity],
    ['wl', 'healthy', Infinity],
    ['forcefail', 'force-fails:ERR_INFRA_DEPENDENCIES', 16],
    ['ratelimit', 'create-error:ERR_INFRA_RATE_LIMITS_EXCEEDED', 9],
    ['nocode', 'no-code', 10],
    ['inside', 'pods-stuck', 8],
  ])('the dev garden goes through the steps of %s with the script %s', async (name, script, length) => {
    const expected = sequenceOf(recording(name)).slice(0, length);
    expect(expected.length).toBeGreaterThan(6);
    await replay(name, script, expected);
  });

  it.concurrent('leaves a Shoot that no seed fits pending, as in unsched', async () => {
    const { type, state, progress } = recording('unsched').at(-1).status.lastOperation;
    const { status } = await g.admin.waitForShoot(await g.create('no-seed'), (shoot) => shoot.status);
    expect(status?.observedGeneration).toBeUndefined();
    expect(status).toMatchObject({ lastOperation: { type, state, progress } });
  });

  it.concurrent.each([
    ['staleext', 'stale-extension-error'],
    ['stale2', 'create-error'],
  ])("words the errors of %s as Gardener does, up to the cloud's own message", async (name, script) => {
    const ownName = await g.create(script);
    await g.reaches(ownName, 'Create', 'Failed');
    await g.admin.deleteShoot(ownName);
    const wordings = (shoots) => {
      const errors = shoots.flatMap(({ status }) => status?.lastErrors ?? []).filter(({ codes }) => codes);
      const general = ({ description }) =>
        description.replace(/shoot--\S+?(?=:? )/, 'NAME').replace(/(Error (reconciling|deleting) \w+): .*/, '$1');
      return [...new Set(errors.map(general))];
    };
    await eventually(() => wordings(versionsOf(ownName)).length > 1);
    expect(wordings(versionsOf(ownName))).toEqual(wordings(recording(name)));
  });

  it.concurrent('completes the DNS settings at scheduling, as in dnsprov', async () => {
    const [asked, completed] = [recording('dnsprov')[0].spec, recording('dnsprov').at(-1).spec];
    const name = await g.ready(undefined, { ...workerlessSpec(), dns: asked.dns });
    const { spec } = (await g.admin.getShoot(name))!;
    expect([spec.seedName, spec.dns]).toEqual([completed.seedName, completed.dns]);
  });

  it.concurrent.each([
    ['wl', workerlessSpec()],
    ['real', specWithWorkers()],
  ])('has the marks and addresses that %s has once it is created', async (name, spec) => {
    const traitsOf = ({ metadata: { labels, annotations }, status }) => ({
      status: labels['shoot.gardener.cloud/status'],
      provider: labels['provider.extensions.gardener.cloud/local'],
      hasCreator: 'gardener.cloud/created-by' in annotations,
      hasTasks: 'shoot.gardener.cloud/tasks' in annotations,
      addresses: status.advertisedAddresses.map((address) => address.name),
    });
    const created = recording(name).find(({ status }) => status.lastOperation?.state === 'Succeeded');
    expect(traitsOf((await g.admin.getShoot(await g.ready(undefined, spec))) as any)).toEqual(traitsOf(created));
  });
});
