import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { answersOk, runProgram, startProgram } from '../../apps/devstack/src/programs/index.js';
import { ApiClient, bodyOf, createEmptyDatabase, freePort, untilPasses } from '../support/index.js';
import { scratchDir, startGarden, startRedis } from '../support/index.js';
import { asDependency, CHECKOUT, gitUrl, globally, pack, run, usersEnv, type Installation } from './install.js';

const INSTALL_MS = 900_000;
const TOKEN = 'the-token-of-an-installed-package';
const cleanups: (() => Promise<unknown>)[] = [];
afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

let tarball: string;
let dependency: Installation;
let global: Installation;
beforeAll(async () => {
  tarball = await pack();
  [dependency, global] = await Promise.all([asDependency(tarball), globally(tarball)]);
}, INSTALL_MS);

async function expectConsole(url: string) {
  const page = bodyOf<string>(await new ApiClient(url, null).get('/clusters'), 200);
  const assets = page.match(/\/assets\/[\w.-]+/g)!;
  expect(assets.some((path) => path.endsWith('.js'))).toBe(true);
  for (const path of [...assets, '/docs']) expect((await fetch(url + path)).status).toBe(200);
}

/** Migrates, starts an api and a worker, and has a program of the user's create and delete a cluster. */
async function expectMainJob({ command, folder }: Installation) {
  const [garden, redis, database] = await Promise.all([startGarden(), startRedis(), createEmptyDatabase()]);
  cleanups.push(garden.stop, () => redis.kill());
  const settings = { DATABASE_URL: database.url, REDIS_URL: redis.url, KUBECONFIG: garden.kubeconfigPath };
  const env = { ...usersEnv, ...settings, SHOOTKEEPER_ADMIN_TOKEN: TOKEN };
  expect(await runProgram({ command, args: ['migrate'], cwd: folder, env })).toContain('up to date');
  const [url] = await Promise.all(
    ['api', 'worker'].map(async (role) => {
      const PORT = String(await freePort());
      const ready = () => answersOk(`http://127.0.0.1:${PORT}/readyz`);
      const program = await startProgram({ command, args: [role], cwd: folder, env: { ...env, PORT }, ready });
      cleanups.push(() => program.stop());
      return `http://127.0.0.1:${PORT}`;
    }),
  );

  await writeFile(
    join(folder, 'platform.ts'),
    `import { createClient, unwrap, waitForOperation, type Cluster } from 'shootkeeper/client';
    const client = createClient({ url: '${url}', token: '${TOKEN}' });
    const spec = { cloudProfile: { name: 'local' }, region: 'local', provider: { type: 'local' } };
    const created: Cluster = await unwrap(client.POST('/v1/clusters', { body: { name: 'web', spec } }));
    console.log((await waitForOperation(client, created.operation!.id)).status);
    const deleting = await unwrap(client.DELETE('/v1/clusters/{id}', { params: { path: { id: created.id } } }));
    console.log((await waitForOperation(client, deleting.operation!.id)).status);
    // @ts-expect-error There is no such route, and the types know it.
    export const mistake = () => client.GET('/v1/klusters');`,
  );
  const tsc = join(CHECKOUT, 'node_modules/typescript/bin/tsc');
  await run(folder, 'node', tsc, '--strict', '--module', 'nodenext', '--target', 'esnext', 'platform.ts');
  expect((await run(folder, 'node', 'platform.js')).trim().split('\n')).toEqual(['succeeded', 'succeeded']);
  expect(garden.audit.writes('web').map(({ verb }) => verb)).toEqual(expect.arrayContaining(['create', 'delete']));
  expect(await garden.admin.listShoots()).toEqual([]);
  await expectConsole(url!);
}

it('holds what an operator needs, and no source or tests', async () => {
  const files = spawnSync('tar', ['-tzf', tarball], { encoding: 'utf8' })
    .stdout.replace(/^package\//gm, '')
    .split('\n');
  expect(files).toEqual(
    expect.arrayContaining(['deploy/garden-rbac.yaml', 'deploy/helm/shootkeeper/Chart.yaml', 'docs/runbook.md']),
  );
  expect(files.filter((file) => /\.spec\.|\.tsbuildinfo$|(^|\/)(test|testing)\/|(?<!\.d)\.tsx?$/.test(file))).toEqual(
    [],
  );
});

it('from npm pack, as a dependency, does the main job', () => expectMainJob(dependency));

it(
  'from a git URL, as a dependency, does the main job',
  async () => expectMainJob(await asDependency(await gitUrl())),
  INSTALL_MS,
);

describe('from npm pack, installed globally', () => {
  it(
    'runs the dev stack and its demo',
    async () => {
      const PORT = String(await freePort());
      const url = `http://127.0.0.1:${PORT}`;
      const dev = await startProgram({
        command: global.command,
        args: ['dev', '--data-dir', join(await scratchDir(), 'data')],
        cwd: global.folder,
        env: { ...usersEnv, PORT },
        ready: () => answersOk(`${url}/readyz`),
      });
      cleanups.push(() => dev.stop());
      await untilPasses(() => expect(dev.tail(100)).toContain('Ctrl-C'), { timeoutMs: 170_000 });
      expect(dev.tail(100)).toMatch(/demo-graceful +deleted, gracefully\s+demo-forced +deleted, by force/);
      await expectConsole(url);
    },
    INSTALL_MS,
  );

  it('installs the servers that are missing, or says which they are', async () => {
    const [bin, cache] = await Promise.all([scratchDir(), scratchDir()]);
    const env = { PATH: bin, SHOOTKEEPER_CACHE_DIR: cache };
    const dev = () =>
      spawnSync(process.execPath, [global.command, 'dev', '--data-dir', join(cache, 'data')], {
        env,
        encoding: 'utf8',
      });
    expect(dev()).toMatchObject({ status: 1, stderr: expect.stringMatching(/PostgreSQL 16 or later[^]*micromamba/) });

    const installer = '#!/bin/sh\n[ "$1" = --version ] && exit\necho "asked to $*"; exit 1';
    await writeFile(join(bin, 'micromamba'), installer, { mode: 0o755 });
    expect(dev().stderr).toMatch(
      /asked to create .* conda-forge postgresql\S* redis-server\S* etcd\S* kubernetes-server/,
    );
  });

  it.each(['20.20.2', '24.14.0'])('on Node %s says which it needs', async (version) => {
    const pretend = `data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '${version}' })`;
    expect(
      spawnSync(process.execPath, ['--import', pretend, global.command, 'api'], { encoding: 'utf8' }),
    ).toMatchObject({
      status: 1,
      stderr: `shootkeeper: Node 24.15 or newer is needed, and this is ${version}.\n`,
    });
  });
});

it('builds nothing when npm installs in a checkout', async () => {
  const checkout = new URL(await gitUrl()).pathname;
  const { scripts } = JSON.parse(await readFile(join(checkout, 'package.json'), 'utf8'));
  await writeFile(join(checkout, 'package.json'), JSON.stringify({ scripts }));
  await run(checkout, 'npm', 'install', '--no-audit');
  await run(checkout, 'npm', 'ci', '--no-audit');
  expect(existsSync(join(checkout, 'dist'))).toBe(false);
});
