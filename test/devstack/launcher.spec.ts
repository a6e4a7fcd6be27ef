import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFile, chmod, cp, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { eventually, scratchDir } from '../support/index.js';

const lockOf = (version: string) => JSON.stringify({ packages: { '': {}, 'node_modules/zod': { version } } });

/** A checkout and a PATH of its own, where the programs are shell scripts that note what they were asked. */
async function aMachine(changes: Record<string, string | null> = {}) {
  const dir = await scratchDir();
  const [bin, checkout, cache, calls] = ['bin', 'checkout', 'cache', 'calls'].map((name) => join(dir, name)) as [
    string,
    string,
    string,
    string,
  ];
  const programs = {
    node: 'echo v24.16.0',
    postgres: 'echo "postgres (PostgreSQL) 18.1"',
    initdb: 'echo "initdb (PostgreSQL) 18.1"',
    'redis-server': 'echo "Redis server v=8.0.1 sha=0"',
    etcd: 'echo "etcd Version: 3.10.0"',
    'kube-apiserver': 'echo "Kubernetes v1.34.3"',
    npm: `echo "npm $1" >> ${calls}; mkdir -p node_modules dist
      if [ "$1" = ci ]; then cp package-lock.json node_modules/.package-lock.json; fi`,
    micromamba: `[ "$1" = --version ] && exit; echo "micromamba $*" >> ${calls}
      mkdir -p "$4/bin" || exit; [ -e ${dir}/offline ] && echo "no network" && exit 1
      printf '#!/bin/sh\\necho installed etcd' > "$4/bin/etcd"; chmod +x "$4/bin/etcd"`,
    ...changes,
  };
  await mkdir(bin);
  await chmod(bin, 0o755);
  for (const [name, script] of Object.entries(programs)) {
    if (script === null) continue;
    await writeFile(join(bin, name), `#!/bin/sh\nPATH=/usr/bin:/bin\n${script}\n`);
    await chmod(join(bin, name), 0o755);
  }
  await cp('scripts', join(checkout, 'scripts'), { recursive: true });
  await writeFile(join(checkout, 'package-lock.json'), lockOf('1.0.0'));
  await writeFile(calls, '');

  function start(...words: string[]) {
    const env = { PATH: bin, SHOOTKEEPER_CACHE_DIR: cache };
    const child = spawn(process.execPath, [join(checkout, 'scripts/launch.mjs'), ...words], { env });
    const seen = { stdout: '', stderr: '' };
    child.stdout.on('data', (text) => (seen.stdout += text));
    child.stderr.on('data', (text) => (seen.stderr += text));
    return { child, seen, ended: once(child, 'close').then(([code]) => ({ code, ...seen })) };
  }

  return {
    dir,
    checkout,
    cache,
    start,
    launch: (...words: string[]) => start(...words).ended,
    /** The calls since this was last asked. */
    async calls() {
      const lines = (await readFile(calls, 'utf8')).split('\n').filter(Boolean);
      await writeFile(calls, '');
      return lines;
    },
  };
}

const oldEtcd = { etcd: 'echo "etcd Version: 3.3.9"' };

it('uses suitable programs on PATH, and installs and builds only what changed', async () => {
  const { launch, calls, checkout } = await aMachine();
  expect(await launch('etcd')).toMatchObject({ code: 0, stdout: 'etcd Version: 3.10.0\n' });
  expect(await calls()).toEqual(['npm ci', 'npm run']);

  expect(await launch('etcd')).toMatchObject({ code: 0, stderr: '' });
  expect(await calls()).toEqual([]);

  await appendFile(join(checkout, 'scripts/generate.mjs'), '\n');
  await launch('etcd');
  expect(await calls()).toEqual(['npm run']);

  await writeFile(join(checkout, 'package-lock.json'), lockOf('2.0.0'));
  await launch('etcd');
  expect(await calls()).toEqual(['npm ci', 'npm run']);
});

it('installs a program that is too old from conda-forge alone, once for runs that start together', async () => {
  const { launch, calls } = await aMachine(oldEtcd);
  const results = await Promise.all([launch('etcd'), launch('etcd'), launch('etcd')]);
  expect(results.map(({ stdout }) => stdout)).toEqual(Array(3).fill('installed etcd\n'));
  expect(await calls()).toEqual([
    expect.stringMatching(/^micromamba create .* --override-channels -c conda-forge etcd=3$/),
    'npm ci',
    'npm run',
  ]);
});

it('shows why an install failed, and does not trust what it left', async () => {
  const { launch, dir } = await aMachine(oldEtcd);
  await writeFile(join(dir, 'offline'), '');
  expect(await launch('etcd')).toMatchObject({ code: 1, stderr: expect.stringMatching(/no network[^]*etcd 3.4/) });

  await rm(join(dir, 'offline'));
  expect(await launch('etcd')).toMatchObject({ code: 0, stdout: 'installed etcd\n' });
});

it('says what to install when there is no installer', async () => {
  const { launch } = await aMachine({ micromamba: null, node: 'echo v20.20.2', initdb: null });
  const { code, stderr } = await launch('etcd');
  expect(code).toBe(1);
  expect(stderr).toMatch(/Node.js 24.15 or later[^]*PostgreSQL 16 or later[^]*micromamba/);
  expect(stderr).not.toContain('Redis');
});

it('refuses a cache that others may write to', async () => {
  const { launch, cache } = await aMachine(oldEtcd);
  await mkdir(cache);
  await chmod(cache, 0o777);
  expect(await launch('etcd')).toMatchObject({ code: 1, stderr: expect.stringContaining('SHOOTKEEPER_CACHE_DIR') });
});

it('runs nothing after a failed build', async () => {
  const { launch } = await aMachine({ npm: '[ "$1" = ci ] || { echo "error TS2322"; exit 2; }' });
  expect(await launch('etcd')).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('error TS2322') });
});

it("passes a signal on, and ends with the command's exit code", async () => {
  const { start } = await aMachine();
  const script = "process.on('SIGTERM', () => process.exit(7)); setInterval(() => {}, 1000); console.log('up')";
  const { child, seen, ended } = start(process.execPath, '-e', script);
  await eventually(() => seen.stdout === 'up\n');
  child.kill('SIGTERM');
  expect((await ended).code).toBe(7);
});

// npm signals only the shell that it started, and dash neither passes that on nor steps aside unless told to.
it('takes the place of the shell in every npm script', async () => {
  const { dir } = await aMachine({ node: 'echo $$' });
  const { scripts } = JSON.parse(await readFile('package.json', 'utf8')) as { scripts: Record<string, string> };
  const launching = Object.values(scripts).filter((script) => script.includes('launch.mjs'));
  expect(launching).not.toEqual([]);
  for (const script of launching) {
    const { pid, stdout } = spawnSync('/bin/sh', ['-c', script], { env: { PATH: join(dir, 'bin') } });
    expect([script, Number(stdout)]).toEqual([script, pid]);
  }
});
