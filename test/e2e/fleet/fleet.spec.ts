import { json } from 'node:stream/consumers';
import { workerlessSpec } from '../../../apps/devstack/src/garden/index.js';
import { clientEnv, folderWith, outputOf, refusal, shootkeeper } from '../../cli/shootkeeper.js';
import { bodyOf, eventually, type NewCluster, untilPasses } from '../../support/index.js';
import { mostAtOnce, ROLLOUTS, startRollout, toVersion } from '../../support/rollouts.js';
import { serve } from '../api/in-process-api.js';
import { specWith, useTeams } from '../tenants/teams.js';

const { scene, team } = useTeams({ workers: 1, stepMs: 0, progressWrites: 0 });

const UPGRADE = toVersion('1.34.3');
const specAt = (version: string, more = {}) => ({ ...workerlessSpec(), kubernetes: { version }, ...more });
const cli = (args: string) => shootkeeper(args, { env: clientEnv(scene.system) });
const versionOf = async (cluster: any) => (await scene.shoot(cluster)).spec.kubernetes.version;
const names = async (query: string) => (await scene.api.listAll(`/v1/clusters?${query}`)).map(({ name }) => name);
const dryRun = async (request: object, query = '') =>
  bodyOf(await scene.api.post(ROLLOUTS + query, { ...request, dryRun: true }), 200);

/** Ready clusters of one tenant on 1.33.5, named after it and numbered from 1. */
async function fleetOf(tenant: string, ...each: NewCluster[]) {
  const created: any[] = [];
  for (const fields of each) {
    const name = `${tenant}-${created.length + 1}`;
    created.push(await scene.system.createCluster({ name, tenant, spec: specAt('1.33.5'), ...fields }));
  }
  return Promise.all(created.map((cluster) => scene.system.waitFor(cluster, 'ready')));
}

describe('a rollout', () => {
  it.concurrent('shows its changes in a dry run, skips what it must, and wakes nothing', async () => {
    const retention = { policy: { retentionSeconds: 999_999 } };
    const [, asleep, retained] = await fleetOf('mixed', {}, {}, retention, { spec: specAt('1.34.3') });
    await Promise.all([scene.ask(asleep, 'hibernate'), scene.system.deleteCluster(retained)]);
    await scene.system.waitFor(asleep, 'hibernated');
    const request = { selector: { tenant: 'mixed' }, patch: UPGRADE };
    const page = await dryRun(request, '?limit=2');
    const change = { path: 'spec.kubernetes.version', from: '1.33.5', to: '1.34.3' };
    const changing = { status: 'waiting', reason: null, changes: expect.arrayContaining([change]) };
    expect(page).toMatchObject({ selected: 4, items: [changing, changing] });
    const rest = await dryRun(request, `?cursor=${page.next}`);
    expect(rest).toMatchObject({ next: null, items: [{ reason: 'retained' }, { reason: 'unchanged' }] });
    expect(await versionOf(asleep)).toBe('1.33.5');

    const rollout = await startRollout(scene.system, request);
    await rollout.reaches('done');
    expect(Object.values(await rollout.standing())).toEqual([
      'succeeded',
      'succeeded',
      'skipped retained',
      'skipped unchanged',
    ]);
    expect([await versionOf(asleep), await versionOf(retained)]).toEqual(['1.34.3', '1.33.5']);
    expect((await rollout.order('cancel')).body.code).toBe('invalid_state');

    const patch = { spec: { hibernation: { enabled: false } } };
    const waking = await startRollout(scene.system, { selector: { search: asleep.id }, patch });
    await waking.reaches('done');
    expect(await waking.standing()).toEqual({ 'mixed-2': 'skipped would_wake' });
    expect((await scene.shoot(asleep)).status.hibernated).toBe(true);
    expect(await scene.states(asleep)).not.toContain('waking');
  });

  it.concurrent('halts when it is bad, fails the command, and goes on when it is resumed', async () => {
    const bad = { script: 'update-fails' };
    const [, , , last] = await fleetOf('bad', {}, bad, bad, {});
    const run = await cli(
      'rollout start --tenant bad --set kubernetes.version=1.34.3 --max-parallel 1 --max-failures 2 -y -w',
    );
    expect(run).toMatchObject({ code: 1, stdout: expect.stringMatching(/bad-2 +bad +failed +gardener_failed/) });
    expect(run.stderr).toMatch(
      /running: \d succeeded[^]*is halted: 1 succeeded, 2 failed, 0 skipped, 0 running, 1 waiting/,
    );
    expect(await versionOf(last)).toBe('1.33.5');
    expect((await scene.api.get('/metrics')).body).toMatch(/^shootkeeper_rollouts\{status="halted"\} [1-9]/m);

    const [id] = /[\da-f-]{36}/.exec(run.stdout)!;
    expect(await outputOf(cli('rollout list --status halted'))).toContain(id);
    expect(await outputOf(cli(`rollout resume ${id} --wait`))).toMatch(/done\n.*2 succeeded, 2 failed/);
    const audit = await scene.api.listAll(`/v1/admin/audit?kind=rollout&name=${id}`);
    const entries = audit.map(({ action, actor }) => `${action} by ${actor}`);
    expect(entries).toEqual(['create by admin', 'halt by shootkeeper', 'resume by admin', 'finish by shootkeeper']);
  });

  it.concurrent('counts a refused change as a failure, and a dry run says so first', async () => {
    await fleetOf('refused', {}, {});
    const preview = await cli('rollout start --tenant refused --set kubernetes.version=1.35.1 --dry-run');
    expect(preview).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/refused-1 +refused +fail .*kubernetes.version/),
    });
    const rollout = await startRollout(scene.system, { selector: { tenant: 'refused' }, patch: toVersion('1.35.1') });
    await rollout.reaches('halted');
    expect(Object.values(await rollout.standing())).toEqual(['failed invalid', 'waiting']);
    expect((await rollout.order('cancel')).body).toMatchObject({
      status: 'cancelled',
      counts: { waiting: 0, skipped: 1 },
    });
  });

  it.concurrent('waits for a pause and for its own, and keeps its selection', async () => {
    const [cluster] = await fleetOf('held', {});
    const pause = bodyOf(
      await scene.api.post('/v1/admin/pauses', { scope: 'all', tenant: 'held', reason: 'Test' }),
      201,
    );
    const rollout = await startRollout(scene.system, { selector: { tenant: 'held' }, patch: UPGRADE });
    await untilPasses(async () => expect(await rollout.standing()).toEqual({ 'held-1': 'waiting paused' }));
    bodyOf(await rollout.order('pause'), 200);
    bodyOf(await scene.api.delete(`/v1/admin/pauses/${pause.id}`), 200);
    const late = await scene.system.createReadyCluster({ tenant: 'held', spec: specAt('1.33.5') });
    const atRest = () =>
      scene.system.database.query('SELECT FROM rollouts WHERE id = $1 AND due_at IS NULL', [rollout.id]);
    await eventually(async () => (await atRest()).length > 0);
    expect(await scene.reasons(cluster)).not.toContain('update_requested');
    bodyOf(await rollout.order('resume'), 200);
    await rollout.reaches('done');
    expect([await versionOf(cluster), await versionOf(late)]).toEqual(['1.34.3', '1.33.5']);
  });

  it.concurrent('waits for a busy cluster without holding the others up', async () => {
    const busy = await scene.system.createCluster({ name: 'busy', tenant: 'busy', script: 'create-hangs' });
    await fleetOf('busy', {});
    const request = { selector: { tenant: 'busy' }, patch: { labels: { seen: 'yes' } }, maxParallel: 1 };
    const rollout = await startRollout(scene.system, request);
    await untilPasses(async () =>
      expect(await rollout.standing()).toEqual({ busy: 'waiting busy', 'busy-1': 'succeeded' }),
    );
    await scene.system.deleteCluster(busy);
    expect((await rollout.reaches('done')).counts).toMatchObject({ succeeded: 1, skipped: 1 });
  });

  it.concurrent('never shares a cluster with another, and does not keep its tenant from being erased', async () => {
    const [cluster] = await fleetOf('shared', { script: 'slow:2' });
    const start = (patch: object) => startRollout(scene.system, { selector: { tenant: 'shared' }, patch });
    const both = await Promise.all([start(UPGRADE), start({ spec: { purpose: 'development' } })]);
    await Promise.all(both.map((rollout) => rollout.reaches('done')));
    const items = (await Promise.all(both.map((rollout) => rollout.clusters()))).flat();
    expect(items.map(({ status }) => status)).toEqual(['succeeded', 'succeeded']);
    expect(await mostAtOnce(scene.system, items)).toBe(1);
    expect((await scene.shoot(cluster)).spec).toMatchObject({ purpose: 'development', ...UPGRADE.spec });

    await scene.system.deleteCluster(cluster);
    const deleted = await scene.system.waitFor(cluster, 'deleted');
    scene.system.erased.push({ ...deleted, transitions: await scene.system.transitions(cluster) });
    await untilPasses(async () =>
      bodyOf(await scene.api.post('/v1/admin/tenants/shared/erase', { reason: 'Left' }), 200),
    );
    expect(await both[0].clusters()).toEqual([]);
  });

  it.concurrent("brings clusters to their plan's revision, and keeps a tenant's choices", async () => {
    const owners = await team('revised');
    const [plain, chosen] = await Promise.all([owners.ready(), owners.ready({ parameters: { nodes: 7 } })]);
    await owners.putPlan({ spec: specWith({ maximum: 4 }, { purpose: 'development' }) });
    const rollout = await startRollout(scene.system, {
      selector: { plan: 'revised', outdated: true },
      toPlanRevision: true,
    });
    expect((await rollout.reaches('done')).counts.succeeded).toBe(2);
    const specs = await Promise.all([plain, chosen].map(async (cluster) => (await scene.shoot(cluster)).spec));
    expect(specs.map(({ purpose, provider }) => `${purpose} ${provider.workers[0].maximum}`)).toEqual([
      'development 4',
      'development 7',
    ]);
    expect(await names('plan=revised&outdated=true')).toEqual([]);
    expect(await names('plan=revised&outdated=false')).toHaveLength(2);
  });

  it.concurrent.each([
    ['selector', { patch: UPGRADE }],
    ['selector.label', { selector: { label: [] }, patch: UPGRADE }],
    ['selector.kubernetesVersion', { selector: { kubernetesVersion: 1.3 }, patch: UPGRADE }],
    ['patch', { selector: {} }],
    ['patch', { selector: {}, patch: UPGRADE, toPlanRevision: true }],
    ['maxParallel', { selector: {}, patch: UPGRADE, maxParallel: 0 }],
  ])('is refused for its %s in %j', async (path, request) => {
    expect(bodyOf(await scene.api.post(ROLLOUTS, request), 422).errors).toMatchObject([{ path }]);
  });
});

it.concurrent('lists clusters by version, id and external id, in every order and page by page', async () => {
  const fleet = await fleetOf(
    'found',
    { externalId: 'Order/7' },
    { spec: specAt('1.33.2') },
    { spec: specAt('1.34.3') },
    {},
  );
  const found = async (query: string) => (await names(`tenant=found&${query}`)).map((name) => name.at(-1)).join('');
  const queries = ['kubernetesVersion=1.33', 'kubernetesVersion=1.33.2', 'kubernetesVersion=1.3', 'search=Order/7'];
  expect(await Promise.all([...queries, `search=${fleet[2].id.toUpperCase()}`].map(found))).toEqual([
    '124',
    '2',
    '',
    '1',
    '3',
  ]);

  for (const index of [2, 0]) await scene.system.waitFor(await scene.system.deleteCluster(fleet[index]), 'deleted');
  const oneByOne = async (query: string, cursor = ''): Promise<string> => {
    const { items, next } = bodyOf(await scene.api.get(`/v1/clusters?tenant=found&limit=1&${query}${cursor}`), 200);
    return items[0].name.at(-1) + (next ? await oneByOne(query, `&cursor=${next}`) : '');
  };
  const sorts = ['createdAt', '-createdAt', '-closedAt'].map((sort) => `state=ready,deleted&sort=${sort}`);
  expect(await Promise.all([...sorts, 'sort=-closedAt'].map((query) => oneByOne(query)))).toEqual([
    '1234',
    '4321',
    '1342',
    '13',
  ]);
  const { next } = (await scene.api.get('/v1/clusters?tenant=found&limit=1')).body;
  expect((await scene.api.get(`/v1/clusters?sort=-createdAt&cursor=${next}`)).status).toBe(422);
  expect(await outputOf(cli('list --tenant found --kubernetes-version 1.33 --sort -createdAt'))).toMatch(
    /found-4.*\nfound-2/,
  );
});

it.concurrent('changes a cluster from the command line, after a preview', async () => {
  const [cluster] = await fleetOf('typed', {});
  const folder = await folderWith({ 'patch.yaml': '\ufeff# Upgrade\r\nspec:\r\n  kubernetes: {version: 1.34.3}\r\n' });
  const update = `update typed-1 -f ${folder}/patch.yaml --set-label tier=gold`;
  expect(await cli(update)).toMatchObject(refusal(2, /kubernetes.version +1.33.5 +1.34.3[^]*--yes/));
  expect(await versionOf(cluster)).toBe('1.33.5');
  expect(await outputOf(cli(`${update} --yes --wait`))).toMatch(/is ready/);
  expect(await scene.shoot(cluster)).toMatchObject({ metadata: { labels: { tier: 'gold' } }, ...UPGRADE });
  await outputOf(cli('operate typed-1 reconcile --wait'));
  expect(await scene.reasons(cluster)).toContain('operation_requested');
});

it.concurrent('warns in Slack once for each date, also of idle clusters as release 0.1.0 leaves them', async () => {
  const texts: string[] = [];
  const slack = await serve(async (request, response) =>
    response.end(void texts.push(((await json(request)) as any).text)),
  );
  const reasons = ['expiry_approaching', 'purge_approaching', 'version_expiring'];
  const inHours = (hours: number) => new Date(Math.floor(Date.now() / 1000 + hours * 3600) * 1000).toISOString();
  const inWords = (time: string) => `${time.slice(0, 10)} at ${time.slice(11, 16)} UTC`;
  const [soon, later] = [inHours(5), inHours(6)];
  try {
    bodyOf(
      await scene.api.put('/v1/admin/webhooks/chat', { url: slack.url, format: 'slack', tenant: 'told', reasons }),
      200,
    );
    await scene.kubectl.createNamespacedProfile('ending', {
      kubernetes: { versions: [{ version: '1.33.5', expirationDate: soon }] },
    });
    const policy = { retentionSeconds: 3600, warnSeconds: 0 };
    const spec = specAt('1.33.5', { cloudProfile: { name: 'ending', kind: 'NamespacedCloudProfile' } });
    const fleet = await fleetOf('told', { policy, expiresAt: soon }, { policy: 'told-1' }, { policy: 'told-1', spec });
    const [expiring, retained, ageing] = fleet;
    await scene.system.deleteCluster(retained);
    const { deletion } = await scene.system.waitFor(retained, 'retained');
    await eventually(async () => (await names(`tenant=told&versionExpiresBefore=${later}`)).join() === 'told-3');
    expect(await names(`tenant=told&versionExpiresBefore=${soon}`)).toEqual([]);

    // The rows and their policy are then as 0.1.0 stores them. A worker looks at its start, which spares the wait for a round.
    await scene.system.database.query(`UPDATE policies SET rules = rules - 'warnSeconds' WHERE name = 'told-1'`);
    const requests = () => fleet.flatMap(({ name }) => scene.system.garden.audit.for(name));
    const before = requests().filter(({ user }) => user === scene.system.gardenUser.name).length;
    await scene.system.addWorker();
    await eventually(() => texts.length === 3);
    expect(requests().filter(({ user }) => user === scene.system.gardenUser.name)).toHaveLength(before);
    const about = ({ name }: any) => texts.findLast((text) => text.includes(`${scene.system.namespace}/${name}`));
    expect(about(expiring)).toMatch(
      new RegExp(`expires on ${inWords(soon)}.*\n.*shootkeeper update ${expiring.id} --expires`),
    );
    expect(about(retained)).toMatch(
      new RegExp(`for good on ${inWords(deletion!.purgeAt!)}.*\n.*shootkeeper restore ${retained.id}`),
    );
    expect(about(ageing)).toMatch(
      new RegExp(`force an upgrade.*${inWords(soon)}.*\n.*shootkeeper update ${ageing.id} --set`),
    );

    await scene.patch(expiring, { expiresAt: later });
    await untilPasses(() => expect(about(expiring)).toContain(inWords(later)));
    const sent = await Promise.all(
      fleet.map(async (each) => (await scene.reasons(each)).filter((r) => reasons.includes(r))),
    );
    expect(sent).toEqual([[reasons[0], reasons[0]], [reasons[1]], [reasons[2]]]);
  } finally {
    slack.close();
  }
});
