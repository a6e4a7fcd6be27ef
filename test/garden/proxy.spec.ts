import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { KubeClient, shootManifest, shootPath } from '../../apps/devstack/src/garden/index.js';
import { scratchDir } from '../support/shared-servers.js';
import { bareGarden, clientFor, CONFIRMATION, newName, refusal, type BareGarden } from './bare-garden.js';

const GARDENER = '/apis/core.gardener.cloud/v1beta1';
let g: BareGarden;
let auditFile: string;
beforeAll(async () => {
  auditFile = join(await scratchDir(), 'audit.jsonl');
  g = await bareGarden({ audit: { file: auditFile, maxFileBytes: 10_000 } });
});
afterAll(() => g.stop());

const label = (name, value) => g.client.patch(g.path(name), { metadata: { labels: { mark: value } } });
const markOf = async (name) => (await g.admin.getShoot(name))?.metadata.labels?.mark;

async function watch(name) {
  const { resourceVersion } = (await g.client.get<any>(g.path())).metadata;
  const query = `watch=true&resourceVersion=${resourceVersion}&fieldSelector=metadata.name=${name}`;
  return g.client.open('GET', `${g.path()}?${query}`, {});
}

it('gives shootkeeper the documented role and nothing more', async () => {
  const [namespace] = g.garden.namespaces;
  const name = await g.create();
  for (const [method, path, status] of [
    ['GET', `/api/v1/namespaces/${namespace}`, 200],
    ['GET', `${GARDENER}/projects/${g.options.projects[0]}`, 200],
    ['GET', `${GARDENER}/cloudprofiles/local`, 200],
    ['GET', `${GARDENER}/namespaces/${namespace}/namespacedcloudprofiles`, 200],
    ['GET', '/api/v1/namespaces', 403],
    ['GET', `/api/v1/namespaces/${namespace}/secrets`, 403],
    ['GET', `${GARDENER}/projects`, 403],
    ['GET', `${GARDENER}/shoots`, 403],
    ['GET', shootPath('garden-other'), 403],
    ['POST', `${shootPath('garden-other', name)}/adminkubeconfig`, 403],
    ['PATCH', `${g.path(name)}/status`, 403],
    ['PUT', g.path(name), 403],
  ] as const) {
    const reply = await g.client.request(method, path, method === 'GET' ? undefined : {});
    expect([method, path, reply.status]).toEqual([method, path, status]);
  }
});

it('logs each write with the Shoot before and after it, and leaves the admin out', async () => {
  const name = newName();
  await g.client.create(g.path(), shootManifest({ name, script: 'unscheduled' }));
  await g.client.request('DELETE', g.path(name));
  await g.admin.annotate(name, { [CONFIRMATION]: 'true' });
  await label(name, 'a');
  await g.client.delete(g.path(name), { gracePeriodSeconds: 7 });
  const marked = { metadata: { labels: { mark: 'a' } } };
  expect(g.garden.audit.for(name)).toMatchObject([
    { user: g.garden.user.name, verb: 'create', code: 201, before: null, after: { metadata: { name } } },
    { verb: 'delete', code: 403, before: { metadata: { name } }, after: { metadata: { name } } },
    { verb: 'patch', body: marked, before: { metadata: { annotations: { [CONFIRMATION]: 'true' } } }, after: marked },
    { verb: 'delete', code: 200, body: { gracePeriodSeconds: 7 }, before: marked, after: null },
  ]);
  expect(g.garden.audit.writes(name)).toHaveLength(3);
  const lastLine = (await readFile(auditFile, 'utf8')).trim().split('\n').at(-1)!;
  expect(JSON.parse(lastLine)).toMatchObject({ verb: 'delete', name });
  expect(await readFile(`${auditFile}.1`, 'utf8')).toContain('"verb"');
});

it('lets a hook answer a request, drop it, or lose its reply', async () => {
  const name = await g.create('unscheduled');
  let fault;
  const remove = g.garden.intercept((request) => (request.name === name ? fault : undefined));

  fault = { respond: { status: 429, retryAfterSeconds: 3 } };
  const response = (await g.client.open('GET', g.path(name), {})).resume();
  expect([response.statusCode, response.headers['retry-after']]).toEqual([429, '3']);

  fault = { dropRequest: true };
  await expect(label(name, 'dropped')).rejects.toMatchObject({ code: 'ECONNRESET' });
  expect(await markOf(name)).toBeUndefined();

  let seen;
  fault = { dropReply: true, after: async () => (seen = await markOf(name)) };
  await expect(label(name, 'applied')).rejects.toMatchObject({ code: 'ECONNRESET' });
  expect(seen).toBe('applied');

  remove();
  await label(name, 'free');
  expect(g.garden.audit.for(name).map(({ code }) => code)).toEqual([429, 0, 200, 200]);
});

it('streams watches, and can silence and expire them', async () => {
  const name = await g.create('unscheduled');
  const silenced = await watch(name);
  g.garden.silenceWatches();
  const live = await watch(name);
  expect(g.garden.countSilentWatches()).toBe(1);
  await label(name, 'a');
  await once(live, 'readable');
  expect(String(live.read())).toContain('MODIFIED');
  live.destroy();
  g.garden.expireWatches();
  expect(await json(silenced)).toMatchObject({ type: 'ERROR', object: { code: 410 } });
});

it('goes down and comes up on the same port', async () => {
  await g.garden.down();
  await expect(g.client.get(g.path())).rejects.toThrow();
  await g.garden.up();
  const client = new KubeClient(g.garden.user.endpoint);
  expect((await client.request('GET', g.path())).status).toBe(200);
  client.close();
});

it("answers 503 for Gardener's API alone", async () => {
  const paths = [g.path(), `${GARDENER}/cloudprofiles`, '/version', `/api/v1/namespaces/${g.garden.namespaces[0]}`];
  const client = new KubeClient(g.garden.user.endpoint);
  const statuses = () => Promise.all(paths.map(async (path) => (await client.request('GET', path)).status));
  g.garden.gardenerDown();
  expect(await statuses()).toEqual([503, 503, 200, 200]);
  g.garden.gardenerUp();
  expect(await statuses()).toEqual([200, 200, 200, 200]);
  client.close();
});

it('rotates the credentials of one user', async () => {
  const user = await g.garden.addUser('second');
  const old = clientFor(await readFile(user.kubeconfigPath, 'utf8'));
  await user.rotateCredentials();
  const current = clientFor(await readFile(user.kubeconfigPath, 'utf8'));
  await expect(old.get(g.path())).rejects.toMatchObject(refusal(401));
  await current.get(g.path());
  expect(g.garden.audit.entries.at(-1)).toMatchObject({ user: user.name, verb: 'list', code: 200 });
  for (const client of [old, current]) client.close();
});
