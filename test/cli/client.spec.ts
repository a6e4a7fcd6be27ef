import { once } from 'node:events';
import { readFile, stat } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { shootManifest } from '../../apps/devstack/src/garden/admin.js';
import { SCRIPT_ANNOTATION, workerlessSpec } from '../../apps/devstack/src/garden/index.js';
import { aManifest } from '../../libs/cleaner/src/testing/builders.js';
import { bodyOf, freePort, startSystem, type System } from '../support/index.js';
import { clientEnv, folderWith, outputOf, refusal, type RunOptions, shootkeeper } from './shootkeeper.js';

let system: System;
beforeAll(async () => {
  system = await startSystem({ workers: 1, projects: 2 });
  bodyOf(await system.api.put('/v1/admin/plans/small', { spec: workerlessSpec(), overridable: ['purpose'] }), 200);
});
afterAll(() => system?.stop());

const run = (args: string | string[], options: RunOptions = {}) =>
  shootkeeper(args, { ...options, env: { ...clientEnv(system), ...options.env } });
const text = (args: string | string[], options?: RunOptions) => outputOf(run(args, options));
const json = async (args: string) => JSON.parse(await text(`${args} -o json`));
const stored = (path: string) => system.api.get(`/v1/admin/${path}`);

describe('clusters', () => {
  it.concurrent('are created, hibernated, woken and deleted, with progress on standard error', async () => {
    const created = await run('create web --plan small --set purpose=testing -l team=a --expires 8h --wait -o json');
    expect(created).toMatchObject({ code: 0, stderr: expect.stringMatching(/^web: pending 0%/) });
    const web = JSON.parse(created.stdout);
    expect(web).toMatchObject({ state: 'ready', labels: { team: 'a' }, spec: { purpose: 'testing' } });
    expect((Date.parse(web.expiresAt) - Date.parse(web.createdAt)) / 3_600_000).toBeCloseTo(8, 1);

    expect(await text('list -l team=a')).toMatch(
      /^NAME +NAMESPACE .*\nweb +garden-\w+ +default +ready +- +small .*\n$/,
    );
    expect(await text('hibernate web --wait')).toContain('is hibernated');
    expect(await text(`wake ${web.id} --wait`)).toContain('is ready');

    expect(await run('delete web')).toEqual(refusal(2, /no terminal.*--yes/));
    expect(await run('delete web', { typed: '' })).toEqual(refusal(1, /Cancelled/));
    expect((await system.cluster(web)).deletion).toBeNull();
    expect(await text('delete web --grace-period 30m --wait', { typed: 'y' })).toContain('is deleted');
    expect((await system.cluster(web)).deletion?.gracePeriodSeconds).toBe(1800);
    expect(await text('history web')).toMatch(/^TIME .*\n.* pending .*\n[^]* deletion_requested +admin [^]* deleted /);
    const closedAt = (await system.cluster(web)).closedAt!.slice(0, 19);
    expect(await text('list -l team=a --sort -closedAt')).toMatch(new RegExp(` CLOSED\\nweb .* ${closedAt}Z\\n$`));
  });

  it.concurrent('get a later expiry after a preview, or none', async () => {
    const cluster = await system.createReadyCluster({ name: 'lent', expiresAt: '2098-01-01T00:00:00Z' });
    const later = 'update lent --expires 2099-01-01T00:00:00Z';
    expect(await run(later, { typed: 'n' })).toEqual(refusal(1, /expiresAt +2098\S+ +2099[^]*Cancelled/));
    await text(later, { typed: 'y' });
    expect((await system.cluster(cluster)).expiresAt).toBe('2099-01-01T00:00:00.000Z');
    await text('update lent --no-expires --yes');
    expect((await system.cluster(cluster)).expiresAt).toBeNull();
  });

  it.concurrent('are refused by an ambiguous name, and one refusal does not stop the others', async () => {
    const [one, other] = await Promise.all(
      system.garden.namespaces.map((namespace, i) =>
        system.createCluster({ name: 'twin', namespace, deletionProtection: i === 0 }),
      ),
    );
    expect(await run('delete twin --yes')).toEqual(refusal(1, new RegExp(`ambiguous[^]*${one!.id}`)));
    expect(await run(`delete ${other!.id} nobody --yes`)).toEqual(refusal(1, /no cluster nobody/));
    expect((await system.cluster(other!)).deletion).toBeNull();

    expect(await run(`delete ${one!.namespace}/twin ${other!.namespace}/twin --yes`)).toEqual({
      code: 1,
      stdout: expect.stringContaining(other!.id),
      stderr: expect.stringMatching(/deletion_protected[^]*shootkeeper unprotect/),
    });
    await text(`unprotect ${one!.id}`);
    expect(await system.cluster(one!)).toMatchObject({ deletion: null, deletionProtection: false });
  });

  it.concurrent('are waited for only until they are retained, and can be restored and entered', async () => {
    await system.createReadyCluster({ name: 'kept', policy: { retentionSeconds: 3600 } });
    const deleted = await text(['delete', 'kept', '--reason', 'R&D is done, 100%', '--yes', '--wait']);
    expect(deleted).toMatch(/is retained. It can be restored until/);
    expect(await text('history kept')).toMatch(/ deletion_requested +admin +R&D is done, 100%\n/);
    expect(await text('restore kept --wait')).toContain('is ready');

    const file = join(await folderWith({ config: 'precious' }), 'config');
    expect(await run(`kubeconfig kept --file ${file}`)).toEqual(refusal(1, /exists. Add --overwrite/));
    expect(await text(`kubeconfig kept --access viewer --file ${file} --overwrite`)).toBe('');
    expect((await stat(file)).mode & 0o777).toBe(0o600);
    expect(parse(await readFile(file, 'utf8')).users).toHaveLength(1);
  });

  it.concurrent('that fail, or take too long, end a wait with 1', async () => {
    const create = (name: string, script: string) =>
      `create ${name} --plan small --annotation ${SCRIPT_ANNOTATION}=${script}`;
    expect(await run(`${create('bad', 'create-error:ERR_INFRA_UNAUTHORIZED')} --wait`)).toEqual(
      refusal(1, /provision failed.*ERR_INFRA_UNAUTHORIZED/),
    );
    expect(await run(`${create('slow', 'create-hangs')} --timeout 1s`)).toEqual(refusal(1, /Timed out with slow/));
  });

  it.concurrent(
    'are unprotected past their expiry after the question of a delete, which a script is not asked',
    async () => {
      const cluster = await system.createReadyCluster({ name: 'expired', deletionProtection: true });
      await system.database.query(
        `UPDATE clusters SET expires_at = now() - interval '1 minute', due_at = now(), version = version + 1 WHERE id = $1`,
        [cluster.id],
      );
      await system.waitFor(cluster, ({ attention }) => attention?.reason === 'expiry_blocked');

      expect(await run('unprotect expired', { typed: 'n' })).toMatchObject({
        stderr: expect.stringMatching(/1 expired cluster[^]*cannot be undone[^]*Cancelled/),
      });
      expect((await run('update expired -f - --dry-run', { input: 'deletionProtection: false' })).stderr).toMatch(
        /deleted at once. This cannot be undone/,
      );
      expect((await system.cluster(cluster)).deletionProtection).toBe(true);
      await text('unprotect expired');
      await system.waitFor(cluster, 'deleted');
    },
  );

  it.concurrent('are retried only once they have failed, and can be protected and unprotected', async () => {
    const cluster = await system.createCluster({ name: 'mended', script: 'create-error:ERR_INFRA_UNAUTHORIZED' });
    await system.waitFor(cluster, ({ state }) => state === 'failed');
    await system.garden.admin.setScript('mended', 'healthy');
    expect(await text('retry mended --wait')).toContain('is ready');
    expect(await run('retry mended')).toEqual(refusal(1, /Only a failed cluster can be retried/));

    expect(await text('protect mended')).toContain('mended is protected');
    expect((await system.cluster(cluster)).deletionProtection).toBe(true);
    expect(await text('unprotect mended')).toContain('mended is unprotected');
    expect((await system.cluster(cluster)).deletionProtection).toBe(false);
  });

  it.concurrent('are created with a warning that names a misspelled field', async () => {
    const input = stringify(shootManifest({ name: 'typo' })).replace('spec:\n', 'spec:\n  hibernaton: {}\n');
    expect((await run('create -f -', { input })).stderr).toMatch(/spec.hibernaton: .*did you mean hibernation/);
    expect(await text('get typo')).toMatch(/Warnings:\n +spec.hibernaton/);
  });

  it.concurrent('come from files in both forms, and none does if one is wrong', async () => {
    const good = `${stringify(shootManifest({ name: 'file-a' }))}---\nname: file-b\nplan: small\n`;
    expect(await run('create -f -', { input: `${good}---\nname: file-c\nplan: huge` })).toEqual(
      refusal(1, /document 3: [^]*huge[^]*No cluster was created/),
    );
    expect(await system.api.listAll('/v1/clusters?search=file-')).toEqual([]);
    await text('create -f - --tenant files', { input: good });
    expect(await system.api.listAll('/v1/clusters?tenant=files')).toMatchObject([
      { name: 'file-a' },
      { name: 'file-b' },
    ]);
  });

  it.concurrent("show Gardener's text without letting it steer the terminal", async () => {
    const cluster = await system.createReadyCluster({ name: 'loud' });
    const description = 'quota\x1b[2J\x9b1m\nState: deleted';
    await system.garden.admin.patchStatus('loud', { lastErrors: [{ description }] });
    await system.waitFor(cluster, ({ shoot }) => shoot?.lastErrors.length);
    expect(await text('get loud')).toContain('quota\\u001b[2J\\u009b1m State: deleted');
    const yaml = await text('get loud -o yaml');
    expect(yaml).not.toMatch(/(?!\n)\p{Cc}/u);
    expect(parse(yaml).shoot.lastErrors).toEqual([{ description }]);
  });
});

describe('an admin', () => {
  it.concurrent('finds a stuck deletion, forces it and resolves its leak', async () => {
    const cluster = await system.createReadyCluster({
      name: 'jam',
      tenant: 'jams',
      script: 'delete-error:ERR_INFRA_DEPENDENCIES',
      policy: { retry: { limit: 0 }, force: { mode: 'manual', settleSeconds: 0 } },
    });
    expect(await run('escalate jam force --reason early', { typed: 'jam' })).toEqual(refusal(1, /force_not_allowed/));
    await system.deleteCluster(cluster, 1);
    await system.waitFor(cluster, ({ attention }) => attention?.reason === 'approval_needed');

    expect(await text('stuck --tenant jams')).toMatch(/\njam .* approval_needed +ERR_INFRA_DEPENDENCIES/);
    expect(await text('approvals --tenant jams')).toMatch(/\njam .* jams .* 0 of 1/);
    expect(await text('why jam')).toMatch(
      new RegExp(`Force waits for a person[^]*can force it now[^]*shootkeeper escalate ${cluster.id} force`),
    );
    expect(await text('escalate-all hold --tenant jams --reason look --yes')).toMatch(/\njam .* accepted/);
    expect(await run('escalate jam force --reason try --dry-run')).toMatchObject({ code: 1 });
    await text('escalate jam resume --reason seen');

    expect(await run('escalate jam force --reason gone', { typed: 'y' })).toEqual(refusal(1, /Type jam[^]*Cancelled/));
    expect(await text('escalate jam force --reason gone --wait', { typed: 'jam' })).toContain('is deleted');
    const forces = (await system.transitions(cluster)).filter(({ reason }) => reason === 'force_requested');
    expect(forces).toMatchObject([{ message: 'gone', actor: 'admin' }]);

    expect(await text('leaks --tenant jams')).toMatch(/ jam .* open /);
    await text('leaks resolve jam --reason swept');
    expect(await text('leaks show jam')).toMatch(/Resolved: .* by admin/);
  });

  it.concurrent("sees each tenant's use against its quota", async () => {
    bodyOf(await system.api.put('/v1/admin/tenants/capped', { limits: { clusters: 4 } }), 200);
    await system.createCluster({ tenant: 'capped' });
    expect(await text('show tenants')).toMatch(/\ncapped +1 of 4 /);
  });

  it.concurrent('sets pauses, and must say which to lift', async () => {
    const { clusters, ...first } = await json('pause force --tenant p1 --reason one');
    expect(clusters).toBe(0);
    await text('pause all --tenant p2 --reason two');
    expect(await run('resume --yes')).toEqual(refusal(1, /Several pauses fit/));
    await text('resume all --yes');
    expect(await json('pauses')).toEqual({ items: [first], next: null });
  });

  it.concurrent('adopts Shoots and releases them', async () => {
    const namespace = system.garden.namespaces[1]!;
    const admin = system.garden.admin.in(namespace);
    // Unmanaged Shoots are listed by the second of their creation first, and only then by name.
    for (const name of ['old-a', 'old-b']) await admin.createShoot({ name });
    const adopted = () => system.api.listAll('/v1/clusters?tenant=old');

    expect(await text('adopt --all --tenant old --dry-run')).toMatch(/old-a .*dry run.*\nold-b .*dry run/);
    expect(await adopted()).toEqual([]);
    expect(await run(`adopt old-a ghost -n ${namespace} --tenant old`)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Cannot adopt 1 Shoot: ghost'),
    });
    await text('adopt --all --tenant old --yes');
    expect(await adopted()).toMatchObject([{ name: 'old-a' }, { name: 'old-b' }]);
    await text('release old-a --yes');
    expect(await adopted()).toMatchObject([{ name: 'old-b' }]);
  });

  it.concurrent('issues a token that has its role, and revokes it', async () => {
    const token = (await text('token create watcher --role viewer')).trim();
    system.secrets['a viewer token'] = token;
    const env = { SHOOTKEEPER_TOKEN: token };
    expect(await text('token whoami', { env })).toMatch(/^Name: +watcher\nRole: +viewer\nTenant: +every tenant\n$/);
    expect(await run('pause all --reason fun', { env })).toEqual(refusal(1, /\(forbidden\)/));
    await text('token revoke watcher --yes');
    expect(await run('list', { env })).toEqual(refusal(1, /Check SHOOTKEEPER_TOKEN/));
  });
});

describe('apply', () => {
  const secret = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;

  it.concurrent('stores a folder in the order of its references, and a dry run stores nothing', async () => {
    const url = `http://127.0.0.1:${await freePort()}`;
    const folder = await folderWith({
      'a-plan.json': JSON.stringify({ kind: 'Plan', name: 'big', policy: 'strict', spec: workerlessSpec() }),
      'b.yaml': `\uFEFF# ours\r\n---\r\nkind: Policy\r\nname: strict\r\nunblock: [sweep]\r\n---\r\n`,
      'hook.yml': stringify({ kind: 'Webhook', name: 'hook', url, secret, tenant: 'nobody' }),
      'more/cleaner.yaml': stringify({ ...aManifest(), metadata: { name: 'sweep' } }),
      '.hidden/b.yaml': 'kind: Policy\nname: strict',
      'README.md': '# Not a document',
    });
    const names = ['cleaner/sweep', 'policy/strict', 'plan/big', 'webhook/hook'];
    const dryRun = await text(`apply -f ${folder} --dry-run -o json`);
    expect(dryRun).not.toContain(secret);
    expect(JSON.parse(dryRun).items[2]).toMatchObject({ result: 'created', resource: { policy: 'strict' } });
    for (const path of ['cleaners/sweep', 'webhooks/hook']) expect((await stored(path)).status).toBe(404);

    expect(await text(`apply -f ${folder}`)).toBe(names.map((name) => `${name} created\n`).join(''));
    expect((await stored('plans/big')).body.policy).toBe('strict');
    expect(await text(`apply -f ${folder}`)).toMatch(/^(\S+ unchanged\n){3}webhook\/hook configured\n$/);
    expect(await text('show policies')).toMatch(/\nstrict .* sweep\n/);
    expect(await run('remove policy strict --yes')).toEqual(refusal(1, /in_use/));
  });

  it.concurrent('reports every fault, and stores nothing', async () => {
    const input = [
      '{kind: Policy, name: fine}',
      '{kind: Policy, name: typo, retension: 5}',
      `{kind: Plan, name: lost, policy: absent, spec: ${JSON.stringify(workerlessSpec())}}`,
      '{kind: Webhook, name: open, url: "https://platform.example"}',
    ].join('\n---\n');
    expect(await run('apply -f -', { input })).toEqual(
      refusal(1, /document 2[^]*retension[^]*document 3[^]*absent[^]*document 4.*secret[^]*Nothing was stored/),
    );
    expect((await stored('policies/fine')).status).toBe(404);
  });

  it.concurrent.each([
    ['# nothing', /Found no document/],
    ['kind: Shoot', /create -f/],
    ['kind: Plan\nname: ..', /needs a name/],
    ['[{kind: Policy, name: x}, {kind: policy, name: x}]', /policy\/x is both in/],
  ])('refuses %j', async (input, message) => {
    expect(await run('apply -f -', { input })).toEqual(refusal(1, message));
  });
});

it.concurrent.each(['create lonely', 'escalate jam force', 'delete x --grace-period soon', 'adopt'])(
  'exits `%s` with 2',
  async (args) => expect(await run(args)).toEqual(refusal(2, /\w/)),
);

it.concurrent('says to check the URL when nothing, or something else, answers', async () => {
  const server = createServer((_request, response) => response.end('<html>')).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const ports = [(server.address() as AddressInfo).port, await freePort()];
  const runs = await Promise.all(
    ports.map((port) => run('list', { env: { SHOOTKEEPER_URL: `http://127.0.0.1:${port}` } })),
  );
  server.close();
  expect(runs).toEqual([refusal(1, /not with JSON. Check SHOOTKEEPER_URL/), refusal(1, /ECONNREFUSED. Check/)]);
});

const COLUMN_WIDTHS = ['string-width', 'ansi-regex', 'get-east-asian-width', 'strip-ansi'];
const ALWAYS_LOADED = ['commander', 'eventsource-parser', 'openapi-fetch', ...COLUMN_WIDTHS];
it.concurrent.each([
  ['get nobody', ['client', 'duration'], [...ALWAYS_LOADED].sort()],
  ['apply -f -', ['client', 'contract', 'duration'], [...ALWAYS_LOADED, '@exodus', 'jsonc-parser', 'yaml'].sort()],
])('`%s` loads no server code', async (args, libs, packages) => {
  const preload = `import { registerHooks } from 'node:module';
    const urls = [];
    registerHooks({ load: (url, context, next) => (urls.push(url), next(url, context)) });
    process.on('exit', () => console.error(urls.join('\\n')));`;
  const { stderr } = await run(args, { preload });
  const loaded = (pattern: RegExp) => [...new Set(stderr.match(pattern))].sort();
  expect(loaded(/(?<=\/dist\/apps\/)[^/]+/g)).toEqual(['cli']);
  expect(loaded(/(?<=\/dist\/libs\/)[^/]+/g)).toEqual(libs);
  expect(loaded(/(?<=\/node_modules\/)[^/]+/g)).toEqual(packages);
});
