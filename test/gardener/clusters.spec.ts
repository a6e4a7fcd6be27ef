import { inspectCluster, readInventory } from '@app/gardener';
import { stringify } from 'yaml';
import { serverKeys } from './certificates.js';
import { base64, errorOf, failure, gardenAnswering, ref, reply, serve, TOKEN, type Handler } from './loopback.js';

const node = { apiVersion: 'v1', kind: 'Node', metadata: { name: 'n', uid: 'u' }, spec: { providerID: 'vm-1' } };
const oneNode = { items: [{ type: 'node', name: 'n', id: 'vm-1' }], unread: [], nothingRead: false };

const asCluster: Handler = (response, { url: { pathname } }) => {
  if (pathname.endsWith('v1')) return reply(response, 200, { kind: 'APIResourceList', resources: [] });
  reply(response, 200, { items: pathname.endsWith('nodes') ? [node] : [] });
};

/** Enters a cluster whose kubeconfig has a context for each address, named as Gardener names them. */
async function enter(external: Handler | 'down', internal: Handler | 'down') {
  const start = async (handler: Handler | 'down') => {
    // A port that was given up could be taken by another test, so a server that is down hangs up instead.
    return serve(handler === 'down' ? (response) => response.destroy() : handler);
  };
  const servers = { external: await start(external), internal: await start(internal) };
  const named = Object.entries(servers).map(([address, { url }]) => ({ name: `garden-dev--a-${address}`, url }));
  const kubeconfig = stringify({
    'current-context': named[0]!.name,
    contexts: named.map(({ name }) => ({ name, context: { cluster: name, user: 'u' } })),
    clusters: named.map(({ name, url }) => ({
      name,
      cluster: { server: url, 'certificate-authority-data': base64(serverKeys.cert) },
    })),
    users: [{ name: 'u', user: { token: TOKEN } }],
  });
  const status = { kubeconfig: base64(kubeconfig), expirationTimestamp: '2030-01-01T00:00:00Z' };
  const { garden } = await gardenAnswering((response) => reply(response, 201, { status }));
  return { ...servers, connection: await garden.enterCluster(ref, { access: 'admin' }) };
}

it.concurrent.each<[string, Handler | 'down']>([
  ['is down', 'down'],
  ['never answers', () => {}],
  ['has nothing behind it', (response) => reply(response, 503, '')],
])('reads and writes at the internal address when the external one %s', async (_name, handler) => {
  const { connection, external, internal } = await enter(handler, asCluster);
  expect(await readInventory(connection)).toEqual(oneNode);
  expect((await inspectCluster(connection)).unread).toEqual([]);
  expect(await connection.delete(node)).toBe('deleted');
  expect(internal.seen.filter(({ request }) => request.method === 'DELETE')).toHaveLength(1);
  expect(external.seen.length).toBeLessThanOrEqual(1);
});

it.concurrent('takes an inventory with three requests on one connection', async () => {
  const { connection, external } = await enter(asCluster, () => {});
  expect(await readInventory(connection)).toEqual(oneNode);
  expect([external.sockets.length, external.seen.length]).toEqual([1, 3]);
});

it.concurrent('moves to the internal address when the external one goes away', async () => {
  const untilNodes: Handler = (to, seen) => (seen.url.pathname.endsWith('nodes') ? asCluster(to, seen) : to.destroy());
  const { connection } = await enter(untilNodes, asCluster);
  expect(await readInventory(connection)).toEqual(oneNode);
});

it.concurrent('names both causes when neither address answers', async () => {
  const { connection } = await enter('down', (response) => reply(response, 503, ''));
  expect((await errorOf(connection.get(node))).message).toMatch(/ECONNRESET.*internal address failed too: .* 503/);
});

it.concurrent('completes an inventory that the cluster throttles', async () => {
  let asked = 0;
  const throttling: Handler = (to, seen) => (++asked === 2 ? reply(to, 429, failure('TooMany')) : asCluster(to, seen));
  expect(await readInventory((await enter(throttling, () => {})).connection)).toEqual(oneNode);
});

it.concurrent('reads large objects in pages that are small enough', async () => {
  const padding = 'x'.repeat(300_000);
  const large: Handler = (response, { url: { pathname, searchParams } }) => {
    const start = Number(searchParams.get('continue'));
    const end = pathname.endsWith('nodes') ? Math.min(start + Number(searchParams.get('limit')), 70) : 0;
    const items = Array.from({ length: end - start }, (_, i) => ({ metadata: { name: `n${start + i}` }, padding }));
    reply(response, 200, { metadata: { continue: end % 70 ? `${end}` : '' }, items });
  };
  const { items, unread } = await readInventory((await enter(large, 'down')).connection);
  expect([items.length, unread]).toEqual([70, []]);
});
