import { once } from 'node:events';
import { request } from 'node:http';
import { ApiClient, eventually, startSystem, untilPasses, type System } from '../../support/index.js';

let system: System;
beforeAll(async () => {
  system = await startSystem({ workers: 0, ownPostgres: true });
});
afterAll(() => system?.stop());

const readiness = () => system.api.as(null).get('/readyz');
const allUp = () => eventually(async () => (await readiness()).body.status === 'ok');

it('stays ready without Redis, and names it', async () => {
  await allUp();
  await system.redis.kill();
  await untilPasses(async () =>
    expect(await readiness()).toMatchObject({
      status: 200,
      body: { status: 'degraded', checks: { postgresql: 'up', redis: 'down', garden: 'up' } },
    }),
  );
  expect((await system.api.get('/admin/queues/api/queues')).body).toMatchObject({
    status: 503,
    code: 'redis_unavailable',
  });
  await system.redis.start();
  await allUp();
});

it('answers 503 without PostgreSQL, to a stored token too, and recovers', async () => {
  const { token } = (await system.api.post('/v1/admin/tokens', { name: 'ci', role: 'viewer' })).body;
  await system.postgres.kill();
  for (const client of [system.api, system.api.as(token)]) {
    const { status, body, headers } = await client.get('/v1/clusters');
    expect([status, body.code, headers.get('retry-after')]).toEqual([503, 'database_unavailable', '2']);
  }
  expect(await readiness()).toMatchObject({ status: 503, body: { code: 'not_ready', checks: { postgresql: 'down' } } });
  expect((await system.api.get('/healthz')).status).toBe(200);

  await system.postgres.start();
  await eventually(async () => (await system.api.as(token).get('/v1/clusters')).status === 200);
});

it('logs a request under its id, and without its query', async () => {
  await system.api.get(`/v1/me?key=${system.token}`, { headers: { 'x-request-id': 'trace-7' } });
  const line = await eventually(() => /^.*trace-7.*$/m.exec(system.logs()['api-1']!)?.[0] ?? false);
  expect(JSON.parse(line)).toMatchObject({ requestId: 'trace-7', path: '/v1/me', status: 422, actor: 'admin' });
});

it('on SIGTERM answers a long wait, finishes a request under way, and exits with 0', async () => {
  const api = system.apis[0]!;
  const { operation } = await system.createCluster();
  const send = async (method: string, path: string) => {
    const headers = {
      authorization: `Bearer ${system.token}`,
      'content-type': 'application/json',
      expect: '100-continue',
    };
    const outgoing = request(api.url + path, { method, headers });
    const status = once(outgoing, 'response').then(([response]) => response.resume().statusCode);
    // "100 Continue" shows that the api has the request.
    outgoing.flushHeaders();
    await once(outgoing, 'continue');
    return { outgoing, status };
  };
  const wait = await send('GET', `/v1/operations/${operation!.id}?waitSeconds=60`);
  wait.outgoing.end();
  const write = await send('POST', '/v1/admin/tokens');

  const exit = api.stop();
  expect(await wait.status).toBe(200);
  await untilPasses(() => expect(new ApiClient(api.url, null).get('/healthz')).rejects.toThrow());
  write.outgoing.end(JSON.stringify({ name: 'late', role: 'viewer' }));
  expect([await write.status, await exit]).toEqual([201, 0]);
});
