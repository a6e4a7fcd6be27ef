import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { randomUUID } from 'node:crypto';
import { workerlessSpec } from '../../apps/devstack/src/garden/index.js';
import { eventually } from '../../test/support/eventually.js';
import { inLanes, range } from '../clients/pacing.js';
import type { Figure } from '../report.js';
import { copyRows } from '../seed/copy-rows.js';
import type { Stack } from '../stack/stack.js';
import { peakMegabytes } from '../stack/usage.js';
import { show } from '../statistics.js';
import type { Row } from './row.js';

const all = (count: number, work: (index: number) => Promise<unknown>) => Promise.all(range(count).map(work));

/** The CPU time of the api and of PostgreSQL, in milliseconds. */
async function cpuOf(stack: Stack, work: () => Promise<unknown>) {
  const before = stack.cpu();
  await work();
  const { api, PostgreSQL } = stack.cpuSince(before, 1);
  return api + PostgreSQL;
}

/** Runs `work` on a fresh api, so that the peak is its own. */
async function peakOf(stack: Stack, what: string, work: () => Promise<unknown>): Promise<Figure> {
  await stack.apiProcess.restart();
  const cpuMs = await cpuOf(stack, work);
  const value = peakMegabytes(stack.apiProcess.pid);
  return {
    what: `Api's peak memory: ${what}`,
    value,
    unit: 'MB',
    target: ['under', 512],
    detail: `${show(cpuMs / 1000)} s of CPU time`,
  };
}

function growth(what: string, [small, large]: number[], most: number): Figure {
  const detail = `${show(large!)} ms against ${show(small!)} ms`;
  return { what, value: large! / small!, unit: 'times', target: ['at most', most], detail };
}

/** Resolves once the answer has begun, and reads none of it. */
async function open({ api }: Stack, path: string): Promise<IncomingMessage> {
  const [response] = await once(
    get(api.url + path, { agent: false, headers: { authorization: `Bearer ${api.token}` } }),
    'response',
  );
  if (response.statusCode !== 200) throw new Error(`GET ${path} got ${response.statusCode}`);
  return response.on('error', () => {});
}

async function readAll({ api }: Stack, path: string) {
  let count = 0;
  for (let cursor: string | null = ''; cursor !== null;) {
    const page = await api.json('GET', `${path}${cursor && `&cursor=${cursor}`}`);
    count += page.items.length;
    cursor = page.next;
  }
  return count;
}

function addHistory({ db }: Stack, count: number, bytes: number) {
  return db.query(
    `INSERT INTO transitions (cluster_id, tenant, at, to_state, reason, message, actor, evidence)
     SELECT $1, 'default', now(), 'pending', 'update_requested', n, 'admin', jsonb_build_object('paths', repeat('x', $3))
     FROM generate_series(1, $2) n`,
    [randomUUID(), count, bytes],
  );
}

async function* largeClusters(stack: Stack, count: number) {
  const { api, db } = stack;
  const fields = {
    annotations: { notes: '<'.repeat(240_000) },
    spec: { ...workerlessSpec(), notes: 'x'.repeat(330_000) },
  };
  const [template] = await stack.create(1, { ...fields, tenant: 'large' });
  const cpuMs = [];
  let stored = 1;
  for (const size of [Math.ceil(count / 10), count]) {
    await copyRows(db, 'clusters', {
      source: 'clusters t, generate_series($2::int + 1, $3) n WHERE t.id = $1',
      values: [template!.id, stored, size],
      changed: { id: 'gen_random_uuid()', name: `'large-' || n` },
    });
    stored = size;
    const list = async () => {
      if ((await readAll(stack, '/v1/clusters?tenant=large&limit=1000')) !== size)
        throw new Error('The list is not whole.');
    };
    const figure = await peakOf(stack, `listing ${show(size)} clusters of 570 KB`, async () =>
      cpuMs.push(await cpuOf(stack, list)),
    );
    if (size === count) yield figure;
  }
  yield growth('CPU time to list ten times as many large clusters', cpuMs, 15);

  const { rows } = await db.query(`SELECT id FROM clusters WHERE tenant = 'large' LIMIT 400`);
  yield await peakOf(
    stack,
    '200 such pages left unread, 400 GETs and 400 PATCHes of those clusters, at once',
    async () => {
      const [unread] = await Promise.all([
        Promise.all(range(200).map(() => open(stack, '/v1/clusters?tenant=large&limit=1000'))),
        ...rows.map(({ id }) => api.send('GET', `/v1/clusters/${id}`).then(() => {})),
        ...rows.map(({ id }) => api.send('PATCH', `/v1/clusters/${id}`, { labels: { a: 'b' } }).then(() => {})),
      ]);
      unread.forEach((response) => response.destroy());
    },
  );
}

async function* largeBodies(stack: Stack) {
  const refused = (body: object) =>
    stack.api.send('POST', '/v1/clusters', body).then(
      () => Promise.reject(new Error('It was accepted.')),
      (error) => (error.message.includes('got 422') ? undefined : Promise.reject(error)),
    );
  const manifest = (finalizers: unknown) => ({ kind: 'Shoot', metadata: { finalizers } });
  const floods = {
    '500,000 wrong values': manifest(Array(500_000).fill(1)),
    '340,000 empty objects': manifest(Array(340_000).fill({})),
    '10,000 wrong values, which are all checked': manifest(Array(10_000).fill(1)),
  };
  for (const [name, body] of Object.entries(floods)) {
    yield await peakOf(stack, `refusing 100 bodies of ${name}, at once`, () => all(100, () => refused(body)));
  }
  const spec = { ...workerlessSpec(), list: range(140_000).map((index) => index.toString(36)) };
  yield await peakOf(stack, 'creating 20 clusters of 140,000 short texts at once, then listing them', async () => {
    await stack.create(20, { spec, tenant: 'wide' });
    await all(3, () => readAll(stack, '/v1/clusters?tenant=wide'));
  });
}

async function* streams(stack: Stack, count: number) {
  const cpuMs: number[] = [];
  for (const size of [Math.ceil(count / 10), count]) {
    const figure = await peakOf(stack, `${show(size)} idle event streams, then ten events`, async () => {
      const responses = await inLanes(range(size), () => open(stack, '/v1/events'));
      let arrived = 0;
      for (const response of responses)
        response.on('data', (chunk) => (arrived += String(chunk).split('\ndata: ').length - 1));
      const sendTen = async () => {
        for (const sent of range(10)) {
          await addHistory(stack, 1, 100);
          await eventually(() => arrived === size * (sent + 1), { intervalMs: 20 });
        }
      };
      cpuMs.push(await cpuOf(stack, sendTen));
      responses.forEach((response) => response.destroy());
    });
    if (size === count) yield figure;
  }
  yield growth('CPU time of ten events to ten times as many streams', cpuMs, 15);

  const { eventId } = await stack.api.json('GET', '/v1/clusters?name=none');
  await addHistory(stack, 900, 270_000);
  yield await peakOf(stack, '200 streams that do not read, and one that does, over 900 events of 270 KB', async () => {
    const [reading, ...unread] = await inLanes(range(201), () => open(stack, `/v1/events?lastEventId=${eventId}`));
    let bytes = 0;
    reading!.on('data', (chunk) => (bytes += chunk.length));
    await eventually(() => bytes > 900 * 270_000, { timeoutMs: 300_000 });
    [reading!, ...unread].forEach((response) => response.destroy());
  });
}

async function* patches(stack: Stack) {
  const clusters = await stack.create(301);
  const patch = (idOf: (index: number) => string, value: string) =>
    cpuOf(stack, () =>
      all(300, (index) =>
        stack.api.send('PATCH', `/v1/clusters/${idOf(index)}`, { labels: { turn: `${value}${index}` } }),
      ),
    );
  await patch((index) => clusters[index]!.id, 'warm');
  const cpuMs = [await patch((index) => clusters[index]!.id, 'a'), await patch(() => clusters[300]!.id, 'b')];
  yield growth('CPU time of 300 PATCHes of one cluster at once, against 300 clusters', cpuMs, 2);
}

/** The largest inputs that are legal, sent to the api alone. It needs a stack of its own, whose worker it stops. */
export const bounds: Row = async function* (stack, { large, streams: streamCount }) {
  await stack.runWorkers(0);
  yield* patches(stack);
  yield* largeBodies(stack);
  yield* largeClusters(stack, large);
  yield* streams(stack, streamCount);
};
