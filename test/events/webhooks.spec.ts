import { fork } from 'node:child_process';
import { Webhook } from 'standardwebhooks';
import { DeliveryRepository } from '@app/store';
import { SecretUpkeep } from '../../apps/worker/src/webhooks/secret-upkeep.js';
import { post } from '../../libs/webhooks/src/post.js';
import { createDatabase, eventually, startRedis, untilPasses, type TestDatabase, useRedis } from '../support/index.js';
import { type EventApi, startEventApi } from './api.js';
import { type Answer, startReceiver } from './clients.js';
import { aCluster, numbers, openWriter, record } from './history.js';
import { startSender } from './sender.js';

const redis = useRedis();
const receivers: { close(): void }[] = [];
let database: TestDatabase;
/** For the test whose workers are all its own. */
let ownDatabase: TestDatabase;
let api: EventApi;
let workers: Awaited<ReturnType<typeof startSender>>[];

beforeAll(async () => {
  [database, ownDatabase] = await Promise.all([createDatabase(), createDatabase()]);
  api = await startEventApi(database.url, redis().url);
  workers = [await startSender(database.url, redis().url), await startSender(database.url, redis().url)];
});
afterAll(async () => {
  receivers.forEach((receiver) => receiver.close());
  await Promise.all([api, ...workers].map((app) => app.close()));
});

const status =
  (code: number, headers = {}): Answer =>
  (response) =>
    response.writeHead(code, headers).end();
const never: Answer = () => {};

/** Tests run at once, so each has a tenant of its own. */
async function hook(name: string, answer?: Answer, { tenant = name as string | null, on = api, ...more }: any = {}) {
  const receiver = await startReceiver(answer);
  receivers.push(receiver);
  const path = `/v1/admin/webhooks/${name}`;
  expect((await on.call('PUT', path, { url: receiver.url, secret: receiver.secret, tenant, ...more })).status).toBe(
    200,
  );
  const summary = async () => (await on.call('GET', path)).body.deliveries;
  const deliveries = async (query = '') => (await on.call('GET', `${path}/deliveries${query}`)).body;
  return Object.assign(receiver, { path, summary, deliveries });
}

const auditOf = (name: string) =>
  database.query(`SELECT * FROM audit_entries WHERE kind = 'webhook' AND name = $1 ORDER BY id`, [name]);

describe('delivery', () => {
  it.concurrent("signs and sends its tenant's transitions, from its creation on", async () => {
    const cluster = aCluster('signed');
    await record(database, cluster, ['before']);
    const receiver = await hook('signed');
    await record(database, aCluster('nobody'), ['theirs']);
    await record(database, cluster, ['größer ✓']);
    await untilPasses(async () =>
      expect((await receiver.deliveries()).items).toMatchObject([{ status: 'delivered', attempts: 1 }]),
    );
    expect(receiver.messages()).toEqual(['größer ✓']);
    const [{ payload }] = receiver.requests;
    expect(payload).toEqual({
      type: 'cluster.transition',
      timestamp: payload.data.at,
      data: expect.objectContaining({ clusterId: cluster.id }),
      cluster: null,
    });
  });

  it.concurrent('sends each once and in order per cluster from two workers, while more keep coming', async () => {
    const open = new Set<string>();
    let overlaps = 0;
    const receiver = await hook('ordered', (response, { data }) => {
      if (open.has(data.clusterId)) overlaps += 1;
      open.add(data.clusterId);
      setTimeout(() => (open.delete(data.clusterId), response.end()), Number(data.id) % 7);
    });
    const clusters = numbers(12).map(() => aCluster('ordered'));
    for (const message of numbers(15))
      await Promise.all(clusters.map((cluster) => record(database, cluster, [message])));
    await eventually(async () => receiver.requests.length >= 180 && (await receiver.summary()).pending === 0);
    expect(clusters.map(({ id }) => receiver.messages(id))).toEqual(clusters.map(() => numbers(15)));
    expect(overlaps).toBe(0);
    expect(await database.query(`SELECT FROM webhook_lines WHERE webhook_name = 'ordered'`)).toEqual([]);
  });

  it.concurrent("retries under the same id, and holds back only that cluster's later ones", async () => {
    const receiver = await hook('flaky', (response, { data }) =>
      status(data.message === 'first' ? 500 : 200)(response, {}),
    );
    const [stuck, free] = [aCluster('flaky'), aCluster('flaky')];
    await record(database, stuck, ['first', 'second']);
    await record(database, free, ['other']);
    await untilPasses(async () => {
      expect(receiver.messages(stuck.id).length).toBeGreaterThan(1);
      expect(await receiver.summary()).toEqual({ pending: 2, failed: 0, lastError: 'The receiver answered 500' });
      expect(new Set(receiver.messages())).toEqual(new Set(['first', 'other']));
    });

    receiver.answer = status(204);
    await eventually(() => receiver.messages().includes('second'));
    expect(new Set(receiver.requests.map(({ id }) => id)).size).toBe(3);
  });

  it.concurrent('follows no redirect, gives up after a day, shows that, goes on, and forgets it later', async () => {
    const receiver = await hook('moved', (response, { data }) =>
      status(data.message === 'first' ? 307 : 200, { location: '/elsewhere' })(response, {}),
    );
    await record(database, aCluster('moved'), ['first', 'second']);
    await eventually(() => receiver.requests.length > 0);
    await database.query(
      `UPDATE webhook_deliveries SET created_at = now() - interval '1 day' WHERE webhook_name = 'moved'`,
    );
    await untilPasses(async () => expect(await receiver.summary()).toMatchObject({ pending: 0, failed: 1 }));
    expect((await receiver.deliveries('?status=failed')).items).toMatchObject([
      { lastError: expect.stringMatching(/307.*not followed/) },
    ]);
    expect(new Set(receiver.requests.map(({ path }) => path))).toEqual(new Set(['/hook']));
    const { next } = await receiver.deliveries('?limit=1');
    expect(await receiver.deliveries(`?limit=1&cursor=${next}`)).toMatchObject({
      items: [{ status: 'delivered' }],
      next: null,
    });

    for (const [days, kept] of [
      [6, ['failed', 'delivered']],
      [8, ['failed']],
      [31, []],
    ]) {
      await database.query(
        `UPDATE webhook_deliveries SET last_attempt_at = now() - $1::interval WHERE webhook_name = 'moved'`,
        [`${days} days`],
      );
      await workers[0].get(DeliveryRepository).prune();
      expect((await receiver.deliveries()).items.map((item) => item.status)).toEqual(kept);
    }
  });

  it.concurrent('sends only the reasons that were asked for', async () => {
    const wanted = await hook('wanted', undefined, { reasons: ['expired', 'retry_sent'] });
    const unwanted = await hook('unwanted', undefined, { tenant: 'wanted', reasons: ['expired'] });
    await record(database, aCluster('wanted'), ['1']);
    await eventually(() => wanted.requests.length === 1);
    expect((await unwanted.deliveries()).items).toEqual([]);
  });

  it.concurrent('stops at a 410, says so, and goes on after the next PUT', async () => {
    const receiver = await hook('gone', status(410));
    const cluster = aCluster('gone');
    await record(database, cluster, ['1', '2']);
    const disabled = await eventually(async () =>
      api.call('GET', receiver.path).then(({ body }) => body.disabledAt && body),
    );
    expect(disabled.deliveries).toMatchObject({ pending: 0, failed: 2 });
    expect((await receiver.deliveries()).items[1].lastError).toMatch(/410.*PUT it again/);
    await record(database, cluster, ['while disabled']);

    receiver.answer = status(200);
    expect((await api.call('PUT', receiver.path, disabled)).body.disabledAt).toBeNull();
    await record(database, cluster, ['3']);
    await untilPasses(() => expect(receiver.messages()).toEqual(['1', '3']));
    expect(await auditOf('gone')).toMatchObject([
      { action: 'create' },
      { action: 'disable', actor: 'shootkeeper' },
      { action: 'update' },
    ]);
  });

  it.concurrent('signs with both secrets for a day after a change', async () => {
    const receiver = await hook('rotated');
    const [old, secret] = [receiver.secret, `whsec_${btoa('rotated'.repeat(4))}`];
    const input = { url: receiver.url, tenant: 'rotated', secret };
    // The repeat must not push the old secret out.
    for (let i = 0; i < 2; i++) await api.call('PUT', receiver.path, input);
    const acceptedWith = async (known: string) => {
      receiver.secret = known;
      return (await api.call('POST', `${receiver.path}/test`)).body.delivered;
    };
    expect([await acceptedWith(old), await acceptedWith(secret)]).toEqual([true, true]);

    await database.query(
      `UPDATE webhooks SET previous_secret_until = previous_secret_until - interval '1 day' WHERE name = 'rotated'`,
    );
    expect([await acceptedWith(old), await acceptedWith(secret)]).toEqual([false, true]);
    await workers[0].get(SecretUpkeep).step();
    expect(
      await database.query(`SELECT FROM webhooks WHERE name = 'rotated' AND previous_secret IS NULL`),
    ).toHaveLength(1);
    const entries = await auditOf('rotated');
    expect(entries.map(({ after }) => after.secretChanged)).toEqual([undefined, true, false]);
    expect(JSON.stringify(entries)).not.toMatch(/whsec_|\/hook/);
  });

  it.concurrent('sends a sample on request, whatever the filter, and says why it failed', async () => {
    const receiver = await hook('tested', undefined, { reasons: ['expired'] });
    const test = async () => (await api.call('POST', `${receiver.path}/test`)).body;
    expect(await test()).toEqual({ delivered: true, error: null });
    expect(receiver.requests[0].payload).toMatchObject({
      data: { reason: 'webhook_test' },
      cluster: { tenant: 'tested' },
    });
    receiver.answer = status(500);
    expect(await test()).toEqual({ delivered: false, error: 'The receiver answered 500' });
    expect((await receiver.deliveries()).items).toEqual([]);
  });

  it.concurrent('keeps its lease for as long as the receiver takes', async () => {
    const receiver = await hook('patient', never);
    await record(database, aCluster('patient'), ['1']);
    await eventually(() => receiver.requests.length === 1);
    const line = async () => (await database.query(`SELECT * FROM webhook_lines WHERE webhook_name = 'patient'`))[0];
    const before = await line();
    const after = await eventually(async () => line().then((now) => now.due_at > before.due_at && now));
    expect(after.lease).toBe(before.lease);
  });

  it.concurrent('retries at once after a change, with the stored secret, and nothing of a former tenant', async () => {
    const receiver = await hook('mended', status(429, { 'retry-after': '3000' }));
    await record(database, aCluster('mended'), ['kept']);
    const attempts = async () => (await receiver.deliveries()).items[0]?.attempts;
    await eventually(async () => (await attempts()) === 1);
    const waiting = `SELECT FROM webhook_lines WHERE webhook_name = 'mended' AND due_at > now() + interval '45 minutes'`;
    expect(await database.query(waiting)).toHaveLength(1);

    await api.call('PUT', receiver.path, (await api.call('GET', receiver.path)).body);
    await eventually(async () => (await attempts()) === 2);
    receiver.answer = status(200);
    await api.call('PUT', receiver.path, { url: receiver.url, tenant: 'successor' });
    await record(database, aCluster('successor'), ['new']);
    await untilPasses(() => expect(receiver.messages()).toEqual(['kept', 'kept', 'new']));
    expect((await receiver.deliveries()).items).toHaveLength(1);
  });

  it.concurrent('loses nothing when a worker is killed mid-request and Redis is lost with it', async () => {
    const ownRedis = await startRedis();
    const urls = [ownDatabase.url, ownRedis.url] as const;
    const ownApi = await startEventApi(...urls);
    const doomed = fork('test/events/sender.ts', urls, { execArgv: ['--import', './scripts/typescript.mjs'] });
    let successor;
    try {
      const receiver = await hook('all', never, { tenant: null, on: ownApi });
      const cluster = aCluster();
      await record(ownDatabase, cluster, ['1', '2']);
      await eventually(() => receiver.requests.length > 0);
      doomed.kill('SIGKILL');
      await ownRedis.kill();
      receiver.answer = status(200);
      await record(ownDatabase, cluster, ['3']);
      successor = await startSender(...urls);
      await ownRedis.start();
      await untilPasses(() => expect(receiver.messages()).toEqual(['1', '1', '2', '3']));
    } finally {
      doomed.kill('SIGKILL');
      await Promise.all([successor?.close(), ownApi.close()]);
      await ownRedis.kill();
    }
  });

  it.concurrent('says why a receiver could not be reached, without its URL', async () => {
    const receiver = await startReceiver(never);
    receivers.push(receiver);
    // The receiver refuses an unsigned message at once, whatever its answer is.
    const [id, now, body] = ['unreached', new Date(), '{}'];
    const headers = {
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': new Webhook(receiver.secret).sign(id, now, body),
    };
    const message = { url: `${receiver.url}?key=hunter2`, headers, body };
    const { signal } = new AbortController();
    expect(await post(message, signal, 0.2)).toEqual({
      delivered: false,
      error: 'The receiver did not answer in 0.2 seconds',
    });
    receiver.answer = (response) => response.destroy();
    const { error } = (await post(message, signal)) as any;
    expect(error).toMatch(/^Cannot reach the receiver: /);
    expect(error).not.toContain('hunter2');
  });
});

describe('a receiver that is gone', () => {
  it('is not due for a retry while its webhook is being disabled', async () => {
    const receiver = await hook('left', status(410));
    const writer = await openWriter(database);
    try {
      const [{ pid }] = await writer.query(
        `SELECT pg_backend_pid() AS pid FROM webhooks WHERE name = 'left' FOR NO KEY UPDATE`,
      );
      await record(database, aCluster('left'), ['1']);
      const heldUp = 'SELECT FROM pg_stat_activity WHERE $1 = ANY (pg_blocking_pids(pid))';
      await eventually(async () => (await database.query(heldUp, [pid])).length > 0);
      const leased = `SELECT FROM webhook_lines WHERE webhook_name = 'left' AND lease IS NOT NULL`;
      expect(await database.query(leased)).toHaveLength(1);
    } finally {
      await writer.end('ROLLBACK');
    }
    await untilPasses(async () =>
      expect((await receiver.deliveries()).items).toMatchObject([{ status: 'failed', attempts: 1 }]),
    );
    expect(receiver.messages()).toEqual(['1']);
  });
});

describe('secrets at rest', () => {
  it('are encrypted once a key is set, follow its rotation, and name a missing key', async () => {
    const [first, second] = ['first', 'second'].map((name) => name.padEnd(32, '-key'));
    const own = await createDatabase();
    const receiver = await startReceiver();
    receivers.push(receiver);
    // As 0.1.0 stored it.
    await own.query(`INSERT INTO webhooks (name, url, secret) VALUES ('old', $1, $2)`, [receiver.url, receiver.secret]);
    const stored = async () => (await own.query('SELECT secret FROM webhooks'))[0].secret;
    const sendWith = async (keys: string[], hasHappened: () => Promise<unknown>) => {
      const ownRedis = await startRedis();
      const worker = await startSender(own.url, ownRedis.url, keys);
      try {
        await record(own, aCluster(), [String(receiver.requests.length + 1)]);
        await eventually(hasHappened);
      } finally {
        await worker.close();
        await ownRedis.kill();
      }
    };

    await sendWith(
      [first],
      async () => receiver.requests.length === 1 && !(await stored()).includes(receiver.secret.slice(6)),
    );
    const underFirst = await stored();
    await sendWith([second, first], async () => receiver.requests.length === 2 && (await stored()) !== underFirst);
    await sendWith([second], async () => receiver.requests.length === 3);
    const refused = `SELECT FROM webhook_deliveries WHERE status = 'pending' AND last_error LIKE '%SHOOTKEEPER_ENCRYPTION_KEYS%'`;
    await sendWith([first], async () => (await own.query(refused)).length === 1);
    expect(receiver.messages()).toEqual(['1', '2', '3']);
  });
});

describe('a slow receiver', () => {
  it('delays nobody else', async () => {
    const slow = await hook('slow', never);
    const fast = await hook('fast', undefined, { tenant: 'slow' });
    const writer = await openWriter(database);
    for (const cluster of numbers(40).map(() => aCluster('slow'))) await record(writer, cluster, ['1', '2']);
    await writer.end('COMMIT');
    await eventually(() => fast.requests.length === 80 && slow.requests.length >= 16);
    // Not one request to the slow receiver had to end first.
    expect((await slow.deliveries()).items.filter(({ attempts }) => attempts > 0)).toEqual([]);
    expect(slow.requests.length).toBeLessThanOrEqual(32);
    expect((await api.call('DELETE', slow.path)).status).toBe(200);
  });
});

describe('the admin routes', () => {
  const valid = { url: 'http://127.0.0.1:1/unused', secret: `whsec_${btoa('hunter2'.repeat(4))}`, tenant: 'idle' };

  it('store, list and delete a webhook, and never show its secret', async () => {
    const path = '/v1/admin/webhooks/zz';
    const view = {
      name: 'zz',
      url: valid.url,
      tenant: 'idle',
      reasons: null,
      format: 'standard',
      disabledAt: null,
      previousSecretUntil: null,
      encryption: 'none',
      deliveries: { pending: 0, failed: 0, lastError: null },
    };
    expect(await api.call('PUT', path, valid)).toEqual({ status: 200, body: view });
    expect((await api.call('GET', path)).body).toEqual(view);
    expect((await api.call('GET', '/v1/admin/webhooks')).body.items.at(-1)).toEqual(view);
    expect(await api.call('DELETE', path)).toEqual({ status: 200, body: view });
    for (const [method, gone] of [
      ['GET', path],
      ['DELETE', path],
      ['GET', `${path}/deliveries`],
    ]) {
      expect((await api.call(method, gone)).status).toBe(404);
    }
  });

  it.each([
    ['url', 'ftp://127.0.0.1/'],
    ['url', 'http://'],
    ['url', 'http://user:hunter2@127.0.0.1/'],
    ['secret', undefined],
    ['secret', 'hunter2'.repeat(8)],
    ['secret', 'whsec_hunter2='],
    ['secret', `whsec_${'hunter2!'.repeat(4)}`],
    ['name', 'another'],
    ['events', ['all']],
    ['reasons', []],
    ['format', 'teams'],
    ['url', 'https://example.com/[redacted]'],
  ])('refuse %s: %j by name, without repeating it, and store nothing', async (field, value) => {
    const answer = await api.call('PUT', '/v1/admin/webhooks/bad', { ...valid, [field]: value });
    expect(answer).toMatchObject({ status: 422, body: { errors: [{ path: field }] } });
    expect(JSON.stringify(answer)).not.toContain('hunter2');
    expect((await api.call('GET', '/v1/admin/webhooks/bad')).status).toBe(404);
  });
});
