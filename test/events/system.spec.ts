import { eventually, startSystem, untilPasses, type System } from '../support/index.js';
import { listen, startReceiver } from './clients.js';

let system: System;
let receiver: Awaited<ReturnType<typeof startReceiver>>;

beforeAll(async () => {
  receiver = await startReceiver();
  system = await startSystem({ apis: 2, workers: 2 });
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

  const cluster = await system.createReadyCluster();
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
});
