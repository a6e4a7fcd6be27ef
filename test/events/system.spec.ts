import { json } from 'node:stream/consumers';
import { serve } from '../e2e/api/in-process-api.js';
import { bodyOf, eventually, startSystem, untilPasses, type System } from '../support/index.js';
import { listen, startReceiver } from './clients.js';

let system: System;
let receiver: Awaited<ReturnType<typeof startReceiver>>;

beforeAll(async () => {
  receiver = await startReceiver();
  system = await startSystem({
    apis: 2,
    workers: 2,
    env: {
      SHOOTKEEPER_ENCRYPTION_KEYS: 'the-encryption-key-of-this-test-only',
      SHOOTKEEPER_CONSOLE_URL: 'https://sk.example/',
    },
  });
});
afterAll(async () => {
  receiver.close();
  await system?.stop();
});

it("reports a cluster's whole life by stream, across the end of an api, and by webhook", async () => {
  const { url, secret } = receiver;
  system.secrets['the webhook secret'] = secret.replace('whsec_', '');
  expect((await system.api.put('/v1/admin/webhooks/platform', { url, secret })).status).toBe(200);
  const [one, two] = system.apis;
  const { eventId } = (await system.api.get('/v1/clusters')).body;

  const cluster = await system.createReadyCluster({ labels: { env: 'prod' }, externalId: 'x-1' });
  const before = await listen(`${one.url}/v1/events`, system.token, eventId);
  await eventually(() => before.events.length > 0);
  await one.stop();
  await eventually(() => before.ended);
  await system.deleteCluster(cluster);
  const after = await listen(`${two.url}/v1/events`, system.token, before.events.at(-1)!.id);
  await system.waitFor(cluster, 'deleted');

  await untilPasses(async () => {
    const history = await system.transitions(cluster);
    expect([...before.events, ...after.events].map(({ data }) => data)).toEqual(history);
    expect(receiver.requests.map(({ payload }) => payload.data)).toEqual(history);
  });
  after.close();
  const { id, name, namespace, tenant } = cluster;
  expect(receiver.requests.at(-1)!.payload.cluster).toEqual({
    id,
    name,
    namespace,
    tenant,
    externalId: 'x-1',
    plan: null,
    labels: { env: 'prod' },
  });
});

it("tells a Slack channel of a retained cluster, and keeps the channel's URL secret", async () => {
  const messages: any[] = [];
  const slack = await serve(async (request, response) => response.end(void messages.push(await json(request))));
  const api = system.clientOf(system.apis[1]);
  const path = '/v1/admin/webhooks/chat';
  const url = `${slack.url}/services/hunter2`;
  try {
    const input = { url, format: 'slack', tenant: 'chatty', reasons: ['retained'] };
    expect(bodyOf(await api.put(path, input), 200)).toMatchObject({ url, encryption: 'first_key' });
    const cluster = await system.createReadyCluster({ tenant: 'chatty', policy: { retentionSeconds: 86_400 } });
    await system.deleteCluster(cluster);
    const { text } = await eventually(() => messages[0]);
    expect(text).toContain(`<https://sk.example/clusters/${cluster.id}|${cluster.namespace}/${cluster.name}>`);
    expect(text).toMatch(/deleted for good on \d{4}-.*\n.*shootkeeper restore/);
  } finally {
    slack.close();
  }
  const { token } = bodyOf(await api.post('/v1/admin/tokens', { name: 'on-call', role: 'operator' }), 201);
  const shown = await Promise.all([path, '/v1/admin/webhooks', '/v1/admin/audit'].map((to) => api.as(token).get(to)));
  const everything = JSON.stringify([
    shown.map((reply) => bodyOf(reply, 200)),
    await system.database.query('SELECT * FROM webhooks'),
  ]);
  expect(everything).not.toMatch(/hunter2|whsec_/);
  expect((await api.put(path, { url })).body).toMatchObject({ status: 422, errors: [{ path: 'secret' }] });
});
