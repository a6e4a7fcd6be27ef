import { ClusterCommands } from '@app/commands';
import { loadApiSettings } from '@app/config';
import { setLogLevel } from '@app/telemetry';
import { NestFactory } from '@nestjs/core';
import pg from 'pg';
import { AppModule } from '../../../apps/api/src/app.module.js';
import { SCRIPT_ANNOTATION } from '../../../apps/devstack/src/garden/index.js';
import { clientEnv, outputOf, refusal, shootkeeper } from '../../cli/shootkeeper.js';
import { bodyOf, eventually } from '../../support/index.js';
import { hasty } from '../lifecycle/scene.js';
import { NODES, pool, specWith, useTeams, verdict } from './teams.js';

const { scene, put, team, move, succeeds } = useTeams({ workers: 1 });
const SIZE = 'provider.workers[pool].machine.type';
const poolOn = async (cluster: any) => (await scene.shoot(cluster)).spec.provider.workers[0];
const faultsIn = (reply: any) => bodyOf<any>(reply, 422).errors.map(({ path }: any) => path);
const later = (time: string, seconds: number) => new Date(Date.parse(time) + seconds * 1000).toISOString();
const run = (args: string) => shootkeeper(args, { env: clientEnv(scene.system) });

// The api waits only briefly for a profile that it has not cached, and then goes on without it.
beforeAll(() =>
  eventually(
    async () => (await scene.api.put('/v1/admin/plans/x', { spec: specWith({}, { region: 'x' }) })).status === 422,
  ),
);

describe('parameters', () => {
  it.concurrent('reach the Shoot within their bounds, however their field is set', async () => {
    const parameters = {
      nodes: { path: NODES, minimum: 1, maximum: 5 },
      size: { path: SIZE, enum: ['local', 'local-large'] },
    };
    const own = await team('sized', { plan: { parameters, overridable: ['provider.workers'] } });
    const cluster = await own.ready({ parameters: { nodes: 4 } });
    expect([cluster.parameters, (await poolOn(cluster)).maximum]).toEqual([{ nodes: 4 }, 4]);
    for (const [fields, paths] of [
      [{ parameters: { nodes: 6, size: 'huge' } }, ['parameters.nodes', 'parameters.size']],
      [{ parameters: { nodes: '4' } }, ['parameters.nodes']],
      [{ parameters: { nods: 4 } }, ['parameters.nods']],
      [{ spec: { provider: { workers: [pool({ maximum: 50 })] } } }, ['parameters.nodes']],
      [
        { spec: { provider: { workers: [pool({ name: 'other', maximum: 50 })] } } },
        ['parameters.nodes', 'parameters.size'],
      ],
    ]) {
      expect([faultsIn(await own.create(fields)), faultsIn(await own.patch(cluster, fields))]).toEqual([paths, paths]);
    }

    await Promise.all([{ size: 'local-large' }, { nodes: 5 }].map((each) => own.patch(cluster, { parameters: each })));
    await succeeds(await scene.system.cluster(cluster));
    expect(await poolOn(cluster)).toMatchObject({ maximum: 5, machine: { type: 'local-large' } });
    const reset = bodyOf(await own.patch(cluster, { parameters: { nodes: null } }), 202);
    expect([reset.parameters, reset.spec.provider.workers[0].maximum]).toEqual([{ size: 'local-large' }, 2]);
    const beyond = { parameters: { nodes: 7 } };
    expect(verdict(await scene.api.patch(`/v1/clusters/${cluster.id}`, beyond))).toBe('422 invalid');
    expect(verdict(await scene.api.patch(`/v1/clusters/${cluster.id}?override=true`, beyond))).toBe(202);
  });

  it.concurrent('are shown and set with the command, which takes their types from the plan', async () => {
    const parameters = { nodes: { path: NODES, maximum: 5 }, version: { path: 'kubernetes.version' } };
    const own = await team('typed', { plan: { parameters }, tenant: { limits: { nodes: 9 } } });
    expect(await outputOf(run('parameters --plan typed'))).toMatch(
      /\nnodes +2 +1 to 5 .*\nversion .* 1\.34\.1 \(deprecated\),/,
    );
    await outputOf(run('create typed --plan typed --tenant typed -p nodes=3 -p version=1.34 --wait'));
    expect(await run('parameters typed -p nodes=many')).toEqual(refusal(1, /parameters.nodes: must be a whole number/));
    const changed = JSON.parse(await outputOf(run('parameters typed -p nodes=4 --wait -o json')));
    expect(changed.parameters).toEqual({ nodes: 4, version: '1.34' });
    const asTenant = { env: { ...clientEnv(scene.system), SHOOTKEEPER_TOKEN: own.token } };
    expect(await outputOf(shootkeeper('token whoami', asTenant))).toMatch(/\nClusters: +1\nNodes: +4 of 9\n/);
    expect(await outputOf(run('move typed --tenant other --dry-run'))).toMatch(/\ntenant +typed +other\n/);
    expect(await outputOf(run('move typed --tenant other --yes'))).toMatch(/belongs to the tenant other/);
  });
});

describe('a lock', () => {
  it.concurrent('of a plan is not got round by null, by a replaced parent or by a restated value', async () => {
    const locked = ['deletionProtection', 'expiresAt', 'labels.tier', `spec.${SIZE}`];
    const plan = { locked, labels: { tier: 'trial' }, lifetime: { defaultSeconds: 3600 }, overridable: ['provider'] };
    const own = await team('locked', { plan });
    const cluster = await own.ready({ labels: { tier: 'trial' }, deletionProtection: false, expiresAt: null });
    expect(cluster.expiresAt).toBe(later(cluster.createdAt, 3600));
    const changes = [
      { deletionProtection: true },
      { expiresAt: later(cluster.createdAt, 7200) },
      { labels: { tier: 'gold' } },
      { spec: { provider: { workers: [pool({ machine: { type: 'local-large' } })] } } },
      { spec: { provider: { workers: null } } },
    ];
    for (const fields of changes) expect(verdict(await own.create(fields))).toBe('403 locked');
    for (const patch of [...changes, { expiresAt: null }, { labels: { tier: null } }, { labels: null }]) {
      expect(verdict(await own.patch(cluster, patch))).toBe('403 locked');
    }
    const restated = { labels: { tier: 'trial' }, expiresAt: cluster.expiresAt };
    expect(verdict(await own.patch(cluster, restated))).toBe(202);
    await scene.kubectl.patchShoot(cluster.name, { metadata: { labels: { tier: 'frozen' } } });
    for (const patch of [restated, { labels: { tier: 'frozen' } }]) {
      expect((await own.patch(cluster, patch)).body).toMatchObject({ code: 'locked', fields: ['labels.tier'] });
    }
    expect(await scene.patch(cluster, { expiresAt: null, labels: { tier: 'gold' } })).toMatchObject({
      expiresAt: null,
    });
  });

  it.concurrent('that an admin sets on one cluster binds its tenant, who cannot lift it', async () => {
    const own = await team('pinned');
    expect(verdict(await own.create({ locked: ['labels'] }))).toBe('403 locked');
    const cluster = await own.ready();
    const locked = ['deletionProtection', 'parameters.nodes', 'spec.hibernation'];
    expect(faultsIn(await scene.api.patch(`/v1/clusters/${cluster.id}`, { locked: ['parameters.x'] }))).toEqual([
      'locked[0]',
    ]);
    expect(await scene.patch(cluster, { locked, deletionProtection: true })).toMatchObject({ locked });
    for (const patch of [
      { deletionProtection: false },
      { parameters: { nodes: 3 } },
      { locked: [] },
      { locked: null },
    ]) {
      expect(verdict(await own.patch(cluster, patch))).toBe('403 locked');
    }
    expect(verdict(await own.api.post(`/v1/clusters/${cluster.id}/hibernate`))).toBe('403 locked');
    expect(verdict(await own.patch(cluster, { locked, labels: { free: 'yes' } }))).toBe(202);
    await scene.patch(cluster, { locked: null });
    expect(verdict(await own.patch(cluster, { deletionProtection: false }))).toBe(202);
  });
});

describe('a plan bounds', () => {
  it.concurrent('the expiry, counted from creation, also across a restore', async () => {
    await put('policies/kept', hasty({ retentionSeconds: 3600 }));
    const own = await team('trial', { plan: { policy: 'kept', lifetime: { defaultSeconds: 3600, maxSeconds: 7200 } } });
    const cluster = await own.ready();
    const limit = later(cluster.createdAt, 7200);
    expect(faultsIn(await own.create({ expiresAt: '2999-01-01T00:00:00Z' }))).toEqual(['expiresAt']);
    for (const expiresAt of [null, later(limit, 1)])
      expect(faultsIn(await own.patch(cluster, { expiresAt }))).toEqual(['expiresAt']);
    expect(verdict(await own.patch(cluster, { expiresAt: limit }))).toBe(202);

    const expire = async () => {
      const sql = 'UPDATE clusters SET expires_at = now(), due_at = now(), version = version + 1 WHERE id = $1';
      await scene.system.database.query(sql, [cluster.id]);
      await scene.system.waitFor(cluster, 'retained');
    };
    const restore = () => own.api.post(`/v1/clusters/${cluster.id}/restore`);
    await expire();
    const restored = bodyOf(await restore(), 202);
    expect(restored.expiresAt).toBe(limit);
    await succeeds(restored);
    await own.putPlan({ lifetime: { maxSeconds: 1 } });
    await expire();
    await eventually(async () => Date.now() > Date.parse(later(cluster.createdAt, 1)));
    expect(verdict(await restore())).toBe('409 not_restorable');
    expect((await scene.ask(cluster, 'restore')).expiresAt).toBeNull();
  });

  it.concurrent('kubeconfigs, and gives the default for protection', async () => {
    const own = await team('viewing', {
      plan: { deletionProtection: true, kubeconfig: { maxSeconds: 900, access: ['viewer'] } },
    });
    const cluster = await own.ready();
    expect(cluster.deletionProtection).toBe(true);
    const ask = (body: object) => own.api.post(`/v1/clusters/${cluster.id}/kubeconfig`, body);
    expect(verdict(await ask({ access: 'admin' }))).toBe('403 not_entitled');
    const { expiresAt } = (await ask({ access: 'viewer', expirationSeconds: 86400 })).body;
    expect(Date.parse(expiresAt)).toBeLessThanOrEqual(Date.now() + 900_000);
  });
});

it.concurrent("a policy's floor raises the grace period that a provisioner asks for, and not an admin's", async () => {
  await put('policies/floor', { retentionSeconds: 3600, grace: { minSeconds: 600 } });
  const own = await team('hurried', { plan: { policy: 'floor' } });
  const path = `/v1/clusters/${(await own.ready()).id}?gracePeriodSeconds=`;
  const graces = [
    await own.api.delete(`${path}900`),
    await own.api.delete(`${path}-1`),
    await scene.api.delete(`${path}5`),
  ];
  expect(graces.map(({ body }) => body.deletion.gracePeriodSeconds)).toEqual([900, 600, 5]);
});

describe('a revision', () => {
  it("makes clusters outdated, and bringing one to it keeps the tenant's own choices", async () => {
    await put('policies/second', {});
    const own = await team('revised', { plan: { labels: { tier: 'a', gone: 'x' }, overridable: ['purpose'] } });
    const chooser = await own.ready({
      parameters: { nodes: 2 },
      spec: { purpose: 'testing' },
      labels: { mine: 'yes' },
    });
    const follower = await own.ready();
    expect([(await own.putPlan({})).revision, chooser.planRevision, chooser.outdated]).toEqual([1, 1, false]);
    const spec = specWith({ maximum: 3, machine: { type: 'local-large' } }, { purpose: 'development' });
    const second = { spec, labels: { tier: 'b' }, policy: 'second', lifetime: { maxSeconds: 1 } };
    expect((await own.putPlan(second)).revision).toBe(2);
    const outdated = async (wanted: boolean) =>
      (await own.api.listAll(`/v1/clusters?plan=revised&outdated=${wanted}`)).map(({ id }) => id);
    expect([await outdated(true), await outdated(false)]).toEqual([[chooser.id, follower.id], []]);

    // As a rollout would ask for it. Jest allows Prisma's late imports only in a test that runs alone.
    setLogLevel('silent');
    const app = await NestFactory.createApplicationContext(AppModule.forRoot(loadApiSettings(scene.system.env)), {
      logger: false,
      abortOnError: false,
    });
    const admin = bodyOf(await scene.api.get('/v1/me'), 200);
    const revise = ({ id }: any, options = {}) => app.get(ClusterCommands).toPlanRevision(admin, id, options);
    try {
      const { changes } = await revise(chooser, { dryRun: true });
      expect(changes.map(({ path }) => path).sort()).toEqual([
        'labels.gone',
        'labels.tier',
        'planRevision',
        'policy',
        `spec.${SIZE}`,
      ]);
      expect((await scene.system.cluster(chooser)).outdated).toBe(true);
      for (const each of [chooser, follower]) {
        const { cluster } = await revise(each);
        expect(cluster).toMatchObject({ planRevision: 2, policy: 'second', expiresAt: null });
        await succeeds(cluster);
      }
    } finally {
      await app.close();
    }
    const [kept, followed] = await Promise.all([chooser, follower].map(scene.shoot));
    expect(kept).toMatchObject({ metadata: { labels: { tier: 'b', mine: 'yes' } }, spec: { purpose: 'testing' } });
    expect(kept.spec.provider.workers).toMatchObject([{ maximum: 2, machine: { type: 'local-large' } }]);
    expect(followed.spec).toMatchObject({ purpose: 'development', provider: { workers: [{ maximum: 3 }] } });
    expect([bodyOf(await move(chooser, { plan: own.name }), 200).changes, await outdated(true)]).toEqual([[], []]);
  });

  it.concurrent('that the garden refuses is rolled back, and the cluster stays outdated', async () => {
    const own = await team('refused');
    const cluster = await own.ready();
    await own.putPlan({ spec: specWith({}, { purpose: 'development' }) });
    await scene.kubectl.annotate(cluster.name, { [SCRIPT_ANNOTATION]: 'outdated-spec' });
    expect(verdict(await move(cluster, { plan: own.name, dryRun: true }))).toBe('422 garden_refused');
    expect(await scene.ended(bodyOf(await move(cluster, { plan: own.name }), 200))).toMatchObject({ status: 'failed' });
    expect(await scene.system.cluster(cluster)).toMatchObject({ planRevision: 1, outdated: true, spec: cluster.spec });
  });

  it.concurrent('of another plan keeps the plan that a refusal would bring back from being removed', async () => {
    const own = await team('left');
    const cluster = await own.ready();
    await put('plans/entered', { spec: specWith({}, { purpose: 'development' }) });
    const pause = bodyOf(
      await scene.api.post('/v1/admin/pauses', { scope: 'all', reason: 'x', tenant: own.name }),
      201,
    );
    const moved = bodyOf(await move(cluster, { plan: 'entered' }), 200);
    expect(verdict(await scene.api.delete('/v1/admin/plans/left'))).toBe('409 in_use');
    bodyOf(await scene.api.delete(`/v1/admin/pauses/${pause.id}`), 200);
    await succeeds(moved);
    expect(verdict(await scene.api.delete('/v1/admin/plans/left'))).toBe(200);
  });

  it.concurrent('of a plan that is being removed is refused', async () => {
    const own = await team('stays');
    const cluster = await own.ready();
    await put('plans/vanishing', { spec: specWith() });
    const { database } = scene.system;
    const remover = new pg.Client({ connectionString: database.url });
    await remover.connect();
    try {
      const { pid } = (await remover.query('SELECT pg_backend_pid() AS pid')).rows[0];
      await remover.query(`BEGIN; DELETE FROM plans WHERE name = 'vanishing'`);
      const moved = move(cluster, { plan: 'vanishing' });
      const waiting = 'SELECT FROM pg_stat_activity WHERE $1 = ANY (pg_blocking_pids(pid))';
      await eventually(async () => (await database.query(waiting, [pid])).length > 0);
      await remover.query('COMMIT');
      expect(faultsIn(await moved)).toEqual(['plan']);
    } finally {
      await remover.end();
    }
  });

  it.concurrent("of another plan takes a cluster's parameters along, if they are within its bounds", async () => {
    const own = await team('upsized');
    const cluster = await own.ready({ parameters: { nodes: 6 } });
    const planOf = (maximum: number, fields = {}) => ({
      spec: specWith({ machine: { type: 'local-large' } }, fields),
      parameters: { nodes: { path: NODES, maximum } },
    });
    await put('plans/next', planOf(5));
    expect(faultsIn(await move(cluster, { plan: 'next' }))).toEqual(['parameters.nodes']);
    await put('plans/next', planOf(6, { region: 'local-2' }));
    expect(faultsIn(await move(cluster, { plan: 'next' }))).toEqual(['spec.region']);
    await put('plans/next', planOf(6));
    await succeeds(bodyOf(await move(cluster, { plan: 'next' }), 200));
    expect(await poolOn(cluster)).toMatchObject({ maximum: 6, machine: { type: 'local-large' } });
  });
});

describe('the cloud profile', () => {
  const zoned = specWith({ zones: ['local-c'] });

  it.concurrent.each([
    ['overridable[0]', { overridable: ['kubernetes.verison'] }],
    ['parameters.size.enum[1]', { parameters: { size: { path: SIZE, enum: ['local', 'local-large'] } } }],
  ])('and the fields of a Shoot refuse a plan at %s', async (path, fields) => {
    expect(faultsIn(await scene.api.put('/v1/admin/plans/wrong', { spec: zoned, ...fields }))).toEqual([path]);
  });

  it.concurrent('gives the schema its choices, and a create takes each of them', async () => {
    const parameters = { size: { path: SIZE }, region: { path: 'region' }, version: { path: 'kubernetes.version' } };
    const own = await team('formed', { plan: { spec: zoned, parameters }, tenant: { labels: { team: 'formed' } } });
    const { properties } = bodyOf(await own.api.get('/v1/plans/formed/schema'), 200);
    expect(properties.labels.properties.team).toMatchObject({ readOnly: true, default: 'formed' });
    const offered: Record<string, any> = properties.parameters.properties;
    expect(offered).toMatchObject({ size: { enum: ['local'], default: 'local' }, region: { enum: ['local'] } });
    expect(offered.version.enum).toEqual(['1.36.0', '1.35.1', '1.34.3', '1.34.1', '1.33.5', '1.33.2']);
    for (const [name, { enum: values }] of Object.entries(offered)) {
      for (const value of values) {
        bodyOf(await own.api.post('/v1/clusters?dryRun=true', own.request({ parameters: { [name]: value } })), 200);
      }
    }
  });
});
