import { once } from 'node:events';
import { get } from 'node:http';
import { Transition } from '@app/contract';
import { EventRepository } from '@app/store';
import { createDatabase, eventually, untilPasses, type TestDatabase, useRedis } from '../support/index.js';
import { adminToken, type EventApi, startEventApi } from './api.js';
import { listen } from './clients.js';
import { aCluster, numbers, openWriter, record } from './history.js';

const redis = useRedis();
let database: TestDatabase;
let one: EventApi;
let two: EventApi;

const follow = (api: EventApi, lastEventId?: string, token = adminToken) =>
  listen(`${api.url}/v1/events`, token, lastEventId);
const viewerOf = async (tenant: string) =>
  (await one.call('POST', '/v1/admin/tokens', { name: tenant, role: 'viewer', tenant })).body;
const latestId = () => one.app.get(EventRepository).latestId();

beforeAll(async () => {
  database = await createDatabase();
  one = await startEventApi(database.url, redis().url);
  two = await startEventApi(database.url, redis().url);
});
afterAll(() => Promise.all([one.close(), two.close()]));

it('starts from now, says where that is, and keeps any text inside its event', async () => {
  const cluster = aCluster();
  await record(database, cluster, ['before']);
  const stream = await follow(one);
  const text = 'é\r\n\nid: 9\ndata: \u2028';
  await record(database, cluster, [text]);
  await untilPasses(() => expect(stream.messages()).toEqual([text]));
  expect(Transition.strict().parse(stream.events[0].data).clusterId).toBe(cluster.id);
  expect(stream.raw).toContain(`id: ${Number(stream.events[0].id) - 1}\n\n`);
  stream.close();
});

it('misses no transition that commits after one with a higher id, and shows none that was rolled back', async () => {
  const [slow, undone, fast] = [1, 2, 3].map(() => aCluster());
  const live = await follow(one);
  const [slowWriter, undoneWriter] = await Promise.all([openWriter(database), openWriter(database)]);
  await record(slowWriter, slow, ['slow']);
  await record(undoneWriter, undone, ['undone']);
  await record(database, fast, ['fast']);
  await untilPasses(() => expect(live.messages()).toEqual(['fast']));
  const listedAt = await latestId();

  await undoneWriter.end('ROLLBACK');
  await slowWriter.end('COMMIT');
  const resumed = await follow(two, listedAt);
  await untilPasses(() => expect([live.messages(), resumed.messages()]).toEqual([['fast', 'slow'], ['slow']]));
  expect(Number(live.events[1].data.id)).toBeLessThan(Number(live.events[0].data.id));
  [live, resumed].forEach((stream) => stream.close());
});

it('gives the same gapless stream on two apis, and to a client that keeps changing between them', async () => {
  const clusters = numbers(6).map(() => aCluster());
  const start = await latestId();
  const steady = await Promise.all([follow(one, start), follow(two, start)]);
  const writing = Promise.all(
    clusters.map(async (cluster) => {
      for (const message of numbers(25)) await record(database, cluster, [message]);
    }),
  );
  const hopped: any[] = [];
  for (let hop = 0; hopped.length < 150; hop++) {
    const stream = await follow([one, two][hop % 2], hopped.at(-1)?.id ?? start);
    await eventually(() => stream.events.length > 0, { intervalMs: 10 });
    hopped.push(...stream.events.slice(0, 20));
    stream.close();
  }
  await writing;

  expect(hopped.map(({ id }) => String(id - Number(start)))).toEqual(numbers(150));
  for (const { id } of clusters) {
    expect(hopped.filter(({ data }) => data.clusterId === id).map(({ data }) => data.message)).toEqual(numbers(25));
  }
  await untilPasses(() => expect(steady.map(({ events }) => events)).toEqual([hopped, hopped]));
  steady.forEach((stream) => stream.close());
});

it('shows a tenant its own clusters only, past and live, until its token is revoked on another api', async () => {
  const [ours, theirs] = [aCluster('blue'), aCluster('red')];
  const [blue, red] = [await viewerOf('blue'), await viewerOf('red')];
  await record(database, theirs, ['theirs']);
  await record(database, ours, numbers(450));
  const [stream, other] = [await follow(one, '0', blue.token), await follow(one, '0', red.token)];
  await record(database, theirs, ['theirs']);
  await record(database, ours, ['live']);
  await untilPasses(() => expect(stream.messages()).toEqual([...numbers(450), 'live']));

  await two.call('DELETE', `/v1/admin/tokens/${blue.id}`);
  await eventually(() => stream.ended);
  await record(database, theirs, ['later']);
  await untilPasses(() => expect(other.messages()).toEqual(['theirs', 'theirs', 'later']));
  other.close();
});

it('buffers next to nothing for a client that stops reading, and lets it catch up', async () => {
  const cluster = aCluster();
  const response = once(one.app.getHttpServer(), 'request');
  const [stalled] = await once(
    get(`${one.url}/v1/events`, { headers: { authorization: `Bearer ${adminToken}` } }),
    'response',
  );
  const [, sending] = await response;
  const reading = await follow(one);
  await record(
    database,
    cluster,
    numbers(4500).map((number) => number.padEnd(4000)),
  );
  await eventually(() => reading.events.length === 4500);
  expect(sending.writableLength).toBeLessThan(300_000);

  let text = '';
  stalled.on('data', (chunk) => (text += chunk));
  await eventually(() => text.includes('"message":"4500 '));
  expect([...text.matchAll(/"message":"(\d+)/g)].map((match) => match[1])).toEqual(numbers(4500));
  stalled.destroy();
  reading.close();
});

it('passes over the gaps that erased history leaves, and sends nothing of it to a later client', async () => {
  const [erased, kept] = [aCluster(), aCluster()];
  const start = await latestId();
  const live = await follow(one);
  for (const cluster of [erased, kept, erased]) await record(database, cluster, [cluster === kept ? 'kept' : 'erased']);
  await eventually(() => live.events.length === 3);
  await database.query(`SET session_replication_role = replica;
    DELETE FROM events WHERE position = ${start} + 1; DELETE FROM transitions WHERE cluster_id = '${erased.id}'`);
  const later = await follow(one, start);
  await record(database, kept, ['next']);
  await untilPasses(() => expect(later.messages()).toEqual(['kept', 'next']));
  [live, later].forEach((stream) => stream.close());
});

it('takes the id from the query too, and prefers the header, which a reconnecting client keeps up to date', async () => {
  const start = await latestId();
  await record(database, aCluster(), ['a', 'b']);
  const url = `${one.url}/v1/events?lastEventId=${start}`;
  const streams = [await listen(url, adminToken), await listen(url, adminToken, String(Number(start) + 1))];
  await untilPasses(() => expect(streams.map((stream) => stream.messages())).toEqual([['a', 'b'], ['b']]));
  streams.forEach((stream) => stream.close());
});

it.each([
  ['abc', 422, 'invalid'],
  ['-1', 422, 'invalid'],
  ['9'.repeat(30), 422, 'invalid'],
  ['999999999', 409, 'unknown_event_id'],
])('refuses to resume from %s', async (id, status, code) => {
  expect(await one.call('GET', '/v1/events', undefined, { 'last-event-id': id })).toMatchObject({
    status,
    body: { code },
  });
});

it('ends its streams cleanly when it stops', async () => {
  const api = await startEventApi(database.url, redis().url);
  const stream = await follow(api);
  await api.close();
  await eventually(() => stream.ended);
});
