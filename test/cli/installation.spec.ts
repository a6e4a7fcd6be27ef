import { Redis } from 'ioredis';
import { HISTORY_FINALIZER, INSTALLATION_LABEL } from '@app/lifecycle';
import { workerlessSpec } from '../../apps/devstack/src/garden/index.js';
import { createEmptyDatabase, freePort, startRedis, startSystem, type System } from '../support/index.js';
import { outputOf, refusal, type RunOptions, shootkeeper } from './shootkeeper.js';

let system: System;
beforeAll(async () => {
  system = await startSystem({ workers: 1 });
});
afterAll(() => system?.stop());

const run = (args: string, options: RunOptions = {}) =>
  shootkeeper(args, { ...options, env: { ...system.env, ...options.env } });

/** The findings that are not ok, as lines. */
async function complaints(options?: RunOptions) {
  const { code, stdout } = await run('doctor -o json', options);
  const checks: Record<string, string>[] = JSON.parse(stdout).checks;
  const failures = checks.filter(({ status }) => status === 'failed');
  expect(code).toBe(failures.length > 0 ? 1 : 0);
  expect(failures.filter(({ remedy }) => !remedy)).toEqual([]);
  return checks.filter(({ status }) => status !== 'ok').map((c) => `${c.status} ${c.check}: ${c.detail}`);
}
const lines = (...patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));

describe('doctor', () => {
  it('finds nothing wrong with the documented set-up', async () => {
    expect(await outputOf(run('doctor'))).toMatch(/^(ok .*\n){14}$/);
  });

  it('names each fault of a set-up with many, and changes nothing', async () => {
    const { admin } = system.garden;
    const [database, server, user] = await Promise.all([
      createEmptyDatabase(),
      startRedis(),
      system.garden.addUser('weak'),
    ]);
    const redis = new Redis(server.url);
    try {
      await redis.config('SET', 'maxmemory-policy', 'allkeys-lru');
      await admin.setDualApproval();
      const role = `/apis/rbac.authorization.k8s.io/v1/namespaces/${system.namespace}/roles/weak`;
      const { rules } = await admin.kube.get<{ rules: { verbs: string[] }[] }>(role);
      const lesser = rules.map((rule) => ({ ...rule, verbs: rule.verbs.filter((verb) => verb !== 'delete') }));
      await admin.kube.patch(role, { rules: lesser });

      const env = { DATABASE_URL: database.url, REDIS_URL: server.url, KUBECONFIG: user.kubeconfigPath };
      expect(await complaints({ env, preload: 'const { now } = Date; Date.now = () => now() + 90_000' })).toEqual(
        lines(
          /^failed migrations: .*shootkeeper migrate/,
          /^failed eviction policy: It is allkeys-lru/,
          /^failed permissions in .* may not: delete shoots\.$/,
          /^skipped identity/,
          /^failed dual approval/,
          /^failed clocks of PostgreSQL and this machine: .* 1m\d+s behind/,
          /^failed clocks of the garden and this machine/,
        ),
      );
      expect(await redis.dbsize()).toBe(0);
      expect(await database.query(`SELECT FROM pg_tables WHERE schemaname = 'public'`)).toEqual([]);
    } finally {
      redis.disconnect();
      await Promise.all([server.kill(), admin.setDualApproval([])]);
    }
  });

  it('goes on past what it cannot reach, and shows no password', async () => {
    const nowhere = `u:hunter2@127.0.0.1:${await freePort()}`;
    const env = { DATABASE_URL: `postgres://${nowhere}/db`, REDIS_URL: `redis://${nowhere}`, KUBECONFIG: 'absent' };
    const found = await complaints({ env });
    expect(found.filter((line) => line.startsWith('failed'))).toEqual(
      lines(/^failed PostgreSQL: .*ECONNREFUSED/, /^failed Redis/, /^failed garden: .*absent/),
    );
    expect(found.join()).not.toContain('hunter2');
  });
});

it('accepts another garden only after saying what it lacks', async () => {
  const { admin } = system.garden;
  const [worker] = system.workers;
  const [lost, kept] = await Promise.all(['lost', 'kept'].map((name) => system.createReadyCluster({ name })));
  await worker!.kill();
  await admin.patchShoot('lost', { metadata: { finalizers: ['gardener'] } });
  await admin.deleteShoot('lost');
  await admin.waitUntilGone('lost');
  await system.database.query(`UPDATE garden_namespaces SET uid = 'earlier'`);
  expect(await complaints()).toEqual(lines(/^failed identity .* was earlier/));

  const command = `accept-garden ${system.namespace}`;
  expect(await run(command)).toEqual(refusal(2, /1 cluster, which will be recorded as deleted for good: lost\./));
  expect(await system.database.query('SELECT uid FROM garden_namespaces')).toEqual([{ uid: 'earlier' }]);
  await outputOf(run(command, { typed: system.namespace }));
  await worker!.start();
  await system.waitFor(lost!, 'deleted');
  expect((await system.cluster(kept!)).state).toBe('ready');
});

it("uninstalls: no mark of ours stays, and nobody else's goes", async () => {
  const { admin } = system.garden;
  // On the 29th of February, so that they do not fire during the test.
  const hibernation = { schedules: [{ start: '0 20 29 2 *', end: '0 7 29 2 *' }] };
  const spec = { ...workerlessSpec(), hibernation };
  const [retained] = await Promise.all([
    system.createReadyCluster({ name: 'retained', spec, policy: { retentionSeconds: 3600 } }),
    system.createReadyCluster({ name: 'plain', labels: { team: 'a' } }),
    admin.createShoot({ name: 'theirs', labels: { [INSTALLATION_LABEL]: 'other' }, finalizers: [HISTORY_FINALIZER] }),
  ]);
  await system.waitFor(await system.deleteCluster(retained), 'retained');
  const marked = async () =>
    (await admin.listShoots()).flatMap(({ metadata: { name, labels, annotations, finalizers } }) =>
      JSON.stringify([labels, annotations, finalizers]).includes('"shootkeeper.dev/') ? name : [],
    );
  const before = await marked();
  const [{ id }] = await system.database.query('SELECT id FROM installation');

  expect(await run('uninstall --dry-run')).toEqual({
    code: 0,
    stdout: expect.stringContaining('/plain unmarked (dry run)'),
    stderr: expect.stringMatching(/retained is retained.*suspended: .*0 20 29 2 \*[^]*installation other has 1 Shoot/),
  });
  expect(await marked()).toEqual(before);
  expect(await run('uninstall --yes --watch 2m')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('a worker still runs'),
  });

  await admin.waitForShoot('plain', ({ metadata }) => metadata.finalizers?.includes(HISTORY_FINALIZER));
  await admin.waitForShoot('retained', ({ metadata }) => metadata.finalizers?.includes(HISTORY_FINALIZER));
  await system.workers[0]!.kill();
  // Another controller adds its finalizer between the list and the patch.
  const stopIntercepting = system.garden.intercept(async ({ verb, name }) => {
    if (verb !== 'patch' || name !== 'plain') return;
    stopIntercepting();
    await admin.patchShoot('plain', { metadata: { finalizers: ['gardener', HISTORY_FINALIZER, 'backup.example/x'] } });
  });
  expect(
    await run(`uninstall --installation ${id} --watch 0`, { typed: 'y', env: { DATABASE_URL: '' } }),
  ).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/may be retained.*\/retained/),
  });
  expect(await marked()).toEqual(['theirs']);
  expect((await admin.getShoot('plain'))?.metadata).toMatchObject({
    labels: { team: 'a' },
    finalizers: ['gardener', 'backup.example/x'],
  });
  expect((await admin.getShoot('theirs'))?.metadata.finalizers).toContain(HISTORY_FINALIZER);
});
