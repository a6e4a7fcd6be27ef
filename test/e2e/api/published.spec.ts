import { execFile } from 'node:child_process';
import { cp, mkdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { scratchDir } from '../../support/index.js';

/** What it printed, with its error if it failed. */
const node = (args: string[], cwd?: string) =>
  promisify(execFile)(process.execPath, args, { cwd }).then(
    ({ stdout }) => stdout,
    (error) => `${error.message}${error.stdout}`,
  );

it.concurrent("has committed the OpenAPI document and the client's types as the source gives them", async () => {
  expect(await node(['--import', './scripts/typescript.mjs', 'scripts/openapi.mjs', '--check'])).toBe('');
});

it.concurrent('gives each operation a name of its own, a summary and an access', async () => {
  const { paths } = JSON.parse(await readFile('openapi.json', 'utf8'));
  const operations: any[] = Object.values(paths).flatMap((item: any) => Object.values(item));
  const ids = operations.map(({ operationId }) => operationId);
  expect(ids.filter((id, index) => !/^[a-z][A-Za-z]+$/.test(id) || ids.indexOf(id) !== index)).toEqual([]);
  expect(operations.filter((operation) => !operation.summary || !operation['x-access'])).toEqual([]);
});

it.concurrent('keeps /v1/me under the tag that clients of release 0.1.0 were generated with', async () => {
  const { paths } = JSON.parse(await readFile('openapi.json', 'utf8'));
  expect(paths['/v1/me'].get.tags).toEqual(['Session']);
});

it.concurrent("offers a typed shootkeeper/client that needs none of the server's code", async () => {
  const project = await scratchDir();
  const installed = join(project, 'node_modules', 'shootkeeper');
  await mkdir(installed, { recursive: true });
  for (const path of ['package.json', 'dist/libs/client']) await cp(path, join(installed, path), { recursive: true });
  for (const name of ['openapi-fetch', 'eventsource-parser']) {
    await symlink(resolve('node_modules', name), join(project, 'node_modules', name));
  }
  await writeFile(
    join(project, 'use.mts'),
    `import { allItems, type Cluster, createClient, unwrap } from 'shootkeeper/client';
    const fetch = async () => Response.json({ items: [{ name: 'web' }], next: null });
    const client = createClient({ url: 'http://unused.invalid', token: 't', fetch });
    const clusters: Cluster[] = await allItems((cursor) => client.GET('/v1/clusters', { params: { query: { cursor } } }));
    await unwrap(client.POST('/v1/clusters', { body: { name: 'web', plan: 'small' } }));
    await client.POST('/v1/clusters/{id}/kubeconfig', { params: { path: { id: 'needs-no-body' } } });
    // @ts-expect-error A name is text.
    await client.POST('/v1/clusters', { body: { name: 1 } });
    // @ts-expect-error There is no such field.
    console.log(clusters[0].name, (await unwrap(client.GET('/v1/me'))).colour);`,
  );
  const tsc = [resolve('node_modules/typescript/bin/tsc'), '--strict', '--module', 'nodenext', '--ignoreConfig'];
  expect(await node([...tsc, '--target', 'es2022', '--skipDefaultLibCheck', 'use.mts'], project)).toBe('');
  expect(await node(['use.mjs'], project)).toBe('web undefined\n');
});
