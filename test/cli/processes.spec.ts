import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createEmptyDatabase, freePort, scratchDir } from '../support/index.js';
import { shootkeeper } from './shootkeeper.js';

it.concurrent.each([
  [['--help'], 0],
  [[], 2],
  [['nonsense'], 2],
  [['migrate', '--nonsense'], 2],
])('exits %j with %i', async (args, code) => {
  expect(await shootkeeper(args)).toMatchObject({ code, [code ? 'stdout' : 'stderr']: '' });
});

it.concurrent('names a bad setting, with no stack trace', async () => {
  expect(await shootkeeper(['migrate'])).toEqual({
    code: 1,
    stdout: '',
    stderr: 'shootkeeper: DATABASE_URL is required\n',
  });
});

it.concurrent('refuses to serve a database until it is migrated, which is safe to repeat', async () => {
  const env = { DATABASE_URL: (await createEmptyDatabase()).url };
  const kubeconfig = join(await scratchDir(), 'kubeconfig');
  const nowhere = `127.0.0.1:${await freePort()}`;
  await writeFile(
    kubeconfig,
    JSON.stringify({
      'current-context': 'c',
      contexts: [{ name: 'c', context: { cluster: 'c', user: 'u', namespace: 'garden-dev' } }],
      clusters: [{ name: 'c', cluster: { server: `https://${nowhere}` } }],
      users: [{ name: 'u', user: { token: 't' } }],
    }),
  );
  expect(
    await shootkeeper(['api'], { env: { ...env, REDIS_URL: `redis://${nowhere}`, KUBECONFIG: kubeconfig, PORT: '0' } }),
  ).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^shootkeeper: The database lacks migrations.*shootkeeper migrate`.\n$/),
  });

  expect(await shootkeeper(['migrate'], { env })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Applied'),
  });
  expect(await shootkeeper(['migrate'], { env })).toMatchObject({ code: 0, stdout: 'The database is up to date.\n' });
});

it.concurrent('says when it is not built, and which Node it needs', async () => {
  const folder = await scratchDir();
  const manifest = JSON.parse(await readFile('package.json', 'utf8'));
  await cp('bin', join(folder, 'bin'), { recursive: true });
  await writeFile(join(folder, 'package.json'), JSON.stringify(manifest));
  expect(await shootkeeper(['api'], { folder })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('npm run build'),
  });
  await writeFile(join(folder, 'package.json'), JSON.stringify({ engines: { node: '>=99.1' } }));
  expect(await shootkeeper(['api'], { folder })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Node 99.1 or newer'),
  });
});
