import type { RequestRecord } from '@app/gardener';
import { aShoot } from '../../libs/gardener/src/testing/shoots.js';
import { eventually, freePort } from '../support/index.js';
import {
  answerWithShoot,
  connect,
  errorOf,
  failure,
  gardenAnswering,
  kubeconfigFor,
  ref,
  reply,
  TOKEN,
  type Handler,
} from './loopback.js';

const named = { name: 'a', kind: 'shoots', group: 'core.gardener.cloud' };
const bound = { uid: 'uid-a', resourceVersion: '1' };

describe('a read', () => {
  it.concurrent('is null for a NotFound that names the Shoot', async () => {
    const { garden } = await gardenAnswering((response) => reply(response, 404, failure('NotFound', named)));
    expect(await garden.getShoot(ref)).toBeNull();
  });

  it.concurrent.each([
    ['a bare 404', 404, '404 page not found'],
    ['a NotFound without details', 404, failure('NotFound', {})],
    ['a NotFound for a namespace of the same name', 404, failure('NotFound', { name: 'a', kind: 'namespaces' })],
    ['a NotFound for another Shoot', 404, failure('NotFound', { ...named, name: 'b' })],
    ['a NotFound from another group', 404, failure('NotFound', { ...named, group: 'example.com' })],
    ['a 500 that says NotFound', 500, failure('NotFound', named)],
    ['a login page', 200, '<html>Sign in</html>'],
    ['JSON that is no Shoot', 200, {}],
    ['a redirect', 302, ''],
    ['a page that echoes the token', 502, `Bad gateway for Bearer ${TOKEN}`],
    ['a Status that echoes the token', 401, failure('Unauthorized', {}, `Bad token ${TOKEN}`)],
  ])('fails on %s', async (_name, status, body) => {
    const { garden } = await gardenAnswering((response) => reply(response, status, body));
    expect(await errorOf(garden.getShoot(ref))).toMatchObject({ kind: 'unavailable', mayHaveLanded: false });
  });

  it.concurrent.each([[{}], [{ items: [] }], [{ metadata: { resourceVersion: '1' }, items: [{}] }]])(
    'does not take %j for a list of Shoots',
    async (body) => {
      const { garden } = await gardenAnswering((response) => reply(response, 200, body));
      expect((await errorOf(garden.listShoots('garden-dev'))).kind).toBe('unavailable');
    },
  );

  it.concurrent('goes again when a kept connection turns out closed, which a write never does', async () => {
    const used = new WeakSet();
    const { garden, server } = await gardenAnswering((response, seen) => {
      if (used.has(seen.request.socket)) return seen.request.socket.destroy();
      used.add(seen.request.socket);
      answerWithShoot(response, seen);
    });
    await garden.getShoot(ref);
    expect(await garden.getShoot(ref)).toMatchObject(aShoot('a', 1));
    expect(await errorOf(garden.patchShoot(ref, {}))).toMatchObject({ kind: 'unavailable', mayHaveLanded: true });
    expect(server.seen.map(({ request }) => request.method)).toEqual(['GET', 'GET', 'GET', 'PATCH']);
  });
});

describe('a write', () => {
  it.concurrent.each([
    [400, failure('BadRequest'), 'invalid', false],
    [401, failure('Unauthorized'), 'unavailable', false],
    [403, failure('Forbidden'), 'forbidden', false],
    [404, failure('NotFound', named), 'not_found', false],
    [404, '', 'unavailable', false],
    [409, failure('Conflict'), 'conflict', false],
    [409, failure('AlreadyExists'), 'already_exists', false],
    [413, '', 'invalid', false],
    [422, failure('Invalid'), 'invalid', false],
    [429, failure('TooManyRequests'), 'unavailable', false],
    [500, failure('InternalError'), 'unavailable', true],
    [504, '', 'unavailable', true],
  ])('is sent once and reports %d %j as %s', async (status, body, kind, mayHaveLanded) => {
    const { garden, server } = await gardenAnswering((response) => reply(response, status, body));
    const error = await errorOf(garden.deleteShoot(ref, bound));
    expect(error).toMatchObject({ kind, status, mayHaveLanded });
    expect(error.message).toContain(`Cannot delete Shoot garden-dev/a: Gardener answered ${status}`);
    expect(server.seen).toHaveLength(1);
  });

  it.concurrent.each<[string, Handler]>([
    ['is cut off', (response) => response.writeHead(200).write('{"meta', () => response.destroy())],
    ['is not JSON', (response) => reply(response, 200, 'OK')],
  ])('may have landed when its answer %s, unless it was a dry run', async (_name, handler) => {
    const { garden } = await gardenAnswering(handler);
    expect((await errorOf(garden.patchShoot(ref, {}))).mayHaveLanded).toBe(true);
    expect((await errorOf(garden.patchShoot(ref, {}, { dryRun: true }))).mayHaveLanded).toBe(false);
  });

  it.concurrent('has not landed when nothing listens', async () => {
    // A port that a server gave up could go to another test's server, while this one stays reserved.
    const { garden } = await connect(kubeconfigFor(`https://127.0.0.1:${await freePort()}`));
    const error = await errorOf(garden.patchShoot(ref, {}));
    expect(error).toMatchObject({ mayHaveLanded: false, message: expect.stringContaining('ECONNREFUSED') });
  });

  it.concurrent.each(['signal', 'close'])(
    'may have landed when ended by %s, but not if it still waited',
    async (way) => {
      const { garden, server } = await gardenAnswering(() => {}, { qps: 0.001 });
      const abort = new AbortController();
      const writes = [1, 2].map(() => errorOf(garden.patchShoot(ref, {}, { signal: abort.signal })));
      await eventually(() => server.seen.length === 1);
      if (way === 'signal') abort.abort();
      else garden.close();
      expect((await Promise.all(writes)).map((error) => error.mayHaveLanded)).toEqual([true, false]);
    },
  );

  it.concurrent('sends the preconditions and a grace period of 0, and takes a Status for an answer', async () => {
    const { garden, server } = await gardenAnswering((to) => reply(to, 200, { kind: 'Status', status: 'Success' }));
    expect(await garden.deleteShoot(ref, { ...bound, gracePeriodSeconds: 0 })).toBeNull();
    expect(JSON.parse(server.seen[0]!.body)).toMatchObject({ preconditions: bound, gracePeriodSeconds: 0 });
  });

  it.concurrent('takes turns with the requests that wait in another lane', async () => {
    const { garden } = await gardenAnswering(answerWithShoot, { qps: 10 });
    const admitted = { crowd: 0, own: 0 };
    const counting = (who: keyof typeof admitted) => () => `number ${++admitted[who]}`;
    const crowd = Promise.allSettled(
      Array.from({ length: 300 }, () => garden.getShoot(ref, { veto: counting('crowd') })),
    );
    const own = { lane: 'own', veto: counting('own') };
    await Promise.allSettled([
      garden.getShoot(ref, own),
      garden.createShoot(aShoot('a', 1), own),
      garden.enterCluster(ref, { access: 'viewer', ...own }),
      garden.patchShoot(ref, {}, own),
      garden.applyShoot(ref, aShoot('a', 1), { fieldManager: 'm', ...own }),
      garden.deleteShoot(ref, { ...bound, ...own }),
    ]);
    garden.close();
    await crowd;
    expect(admitted.own).toBe(6);
    expect(admitted.crowd).toBeLessThan(300);
  });

  it.concurrent('is not sent if it could hit anything but the one Shoot', async () => {
    const { garden, server } = await gardenAnswering();
    const errors = await Promise.all([
      ...['', '.', '..', 'a/status'].map((name) => errorOf(garden.deleteShoot({ ...ref, name }, bound))),
      errorOf(garden.deleteShoot({ ...ref, namespace: '' }, bound)),
      errorOf(garden.deleteShoot(ref, { ...bound, uid: '' })),
      errorOf(garden.deleteShoot(ref, { ...bound, resourceVersion: '' })),
      errorOf(garden.applyShoot(ref, { metadata: {} }, { fieldManager: 'm', force: true })),
    ]);
    for (const error of errors) expect(error).toMatchObject({ kind: 'invalid', mayHaveLanded: false });
    expect(server.seen).toEqual([]);
  });
});

describe('pacing', () => {
  it.concurrent.each<[string, Handler]>([
    ['never begins', () => {}],
    ['never ends', (response) => response.writeHead(200).write('{')],
  ])('gives up on an answer that %s', async (_name, handler) => {
    const { garden } = await gardenAnswering(handler, { timeoutMs: 500 });
    expect((await errorOf(garden.getShoot(ref))).message).toContain('did not answer within 0.5 s');
  });

  it.concurrent('does not count the wait for its turn towards the deadline', async () => {
    const { garden } = await gardenAnswering(undefined, { qps: 0.001, timeoutMs: 50 });
    await garden.getShoot(ref).catch(() => {});
    const error = await errorOf(garden.getShoot(ref, { signal: AbortSignal.timeout(500) }));
    expect(error.message).toContain('cancelled');
  });

  it.concurrent('spreads requests at the rate limit', async () => {
    const start = performance.now();
    const { garden, server } = await gardenAnswering(undefined, { qps: 4 });
    await Promise.all(Array.from({ length: 8 }, () => garden.getShoot(ref)));
    expect(server.seen[7]!.at - start).toBeGreaterThanOrEqual(1000);
  });

  it.concurrent.each([
    [{ 'retry-after': '2' }, 2],
    [{ 'retry-after': 'Sat, 01 Jan 2000 00:00:02 GMT', date: 'Sat, 01 Jan 2000 00:00:00 GMT' }, 2],
    [{}, 1],
  ])('holds back every request after a 429 with %j', async (headers, seconds) => {
    const { garden, server } = await gardenAnswering((response, seen) =>
      seen.request.method === 'PATCH' ? reply(response, 429, '', headers) : answerWithShoot(response, seen),
    );
    expect((await errorOf(garden.patchShoot(ref, {}))).retryAfterSeconds).toBe(seconds);
    await garden.getShoot({ ...ref, name: 'other' });
    expect(server.seen[1]!.at - server.seen[0]!.at).toBeGreaterThanOrEqual(seconds * 1000);
  });

  it.concurrent('uses one connection for requests in a row, refusals included, and reports each', async () => {
    const records: RequestRecord[] = [];
    const { garden, server } = await gardenAnswering(
      (response, seen) => (seen.request.method === 'GET' ? answerWithShoot(response, seen) : reply(response, 409, '')),
      { onRequest: (record) => records.push(record) },
    );
    for (let i = 0; i < 15; i++) {
      await garden.getShoot(ref);
      await errorOf(garden.patchShoot(ref, {}));
    }
    expect(server.sockets).toHaveLength(1);
    expect(records).toHaveLength(30);
    expect(records.slice(0, 2)).toEqual([
      { verb: 'get', status: 200, seconds: expect.any(Number) },
      { verb: 'patch', status: 409, seconds: expect.any(Number) },
    ]);
  });
});

it.concurrent('reads the merged spec of a NamespacedCloudProfile, not its own', async () => {
  const { garden, server } = await gardenAnswering((response, { url }) =>
    reply(response, 200, {
      spec: {},
      status: { cloudProfileSpec: { type: url.pathname.endsWith('new') ? '' : 'aws' } },
    }),
  );
  const kind = 'NamespacedCloudProfile';
  expect(await garden.getCloudProfile({ name: 'p', kind }, 'garden-dev')).toEqual({ type: 'aws' });
  expect(await garden.getCloudProfile({ name: 'new', kind }, 'garden-dev')).toBeNull();
  expect(server.seen[0]!.url.pathname).toContain('/namespaces/garden-dev/namespacedcloudprofiles/p');
});

it.concurrent('sends nothing that is vetoed while it waits for the rate limit', async () => {
  const { garden, server } = await gardenAnswering(answerWithShoot, { qps: 1 });
  let objection: string | undefined = undefined;
  const first = garden.getShoot(ref);
  const waiting = errorOf(garden.createShoot({ metadata: ref }, { veto: () => objection }));
  objection = 'it is too late';
  await first;
  expect(await waiting).toMatchObject({ kind: 'unavailable', mayHaveLanded: false, gardenMessage: objection });
  expect(server.seen).toHaveLength(1);
});

it.concurrent.each([200, 422])('passes on the warnings of an answer with status %d', async (status) => {
  const warning = [
    '299 - "unknown field \\"spec.a, b\\""',
    '110 cache "Response is stale"',
    Buffer.from(`299 - "größe ${TOKEN}"`).toString('latin1'),
    ...Array.from({ length: 30 }, (_, i) => `299 - "${i}${'x'.repeat(2000)}"`),
  ];
  const { garden } = await gardenAnswering((response) =>
    response.writeHead(status, { warning }).end(Buffer.from(JSON.stringify(aShoot('a', 1)))),
  );
  const warnings: string[] = [];
  await garden.patchShoot(ref, {}, { dryRun: true, onWarning: (text) => warnings.push(text) }).catch(() => {});
  expect(warnings.slice(0, 3)).toEqual(['unknown field "spec.a, b"', 'größe [redacted]', `0${'x'.repeat(999)}`]);
  expect(warnings).toHaveLength(20);
});

it.concurrent('finds Gardener down behind a kube-apiserver that answers', async () => {
  const { garden } = await gardenAnswering((response, { url }) =>
    url.pathname.endsWith('/shoots') ? reply(response, 503, 'service unavailable') : reply(response, 200, {}),
  );
  await garden.serverTime();
  expect((await errorOf(garden.probe('garden-dev'))).status).toBe(503);
});

it.concurrent.each([
  [200, { info: { title: 'Gardener', version: 'v1.83.3' } }, 'v1.83.3'],
  [200, { info: { title: 'Kubernetes CRD Swagger', version: 'v0.1.0' } }, null],
  [403, failure('Forbidden'), null],
  [404, '', null],
])('reads the version in an OpenAPI answer of %d %j as %s', async (status, body, version) => {
  const { garden } = await gardenAnswering((response) => reply(response, status, body));
  expect(await garden.version()).toBe(version);
});

it.concurrent.each([
  [200, 'answer over 16 MiB', 'unavailable'],
  [422, 'answered 422', 'invalid'],
])('stops reading an endless answer with status %d', async (status, message, kind) => {
  const { garden } = await gardenAnswering((response) => {
    const more = () => response.write('x'.repeat(1_000_000));
    response.writeHead(status).on('drain', more);
    more();
  });
  expect(await errorOf(garden.getShoot(ref))).toMatchObject({ kind, message: expect.stringContaining(message) });
});

it.concurrent("cuts a long error in a Shoot's status as it comes in", async () => {
  const description = 'x'.repeat(500_000);
  const status = { lastOperation: { description }, lastErrors: [{ description }] };
  const { garden } = await gardenAnswering((response) => reply(response, 200, { ...aShoot('a', 1), status }));
  expect(JSON.stringify(await garden.getShoot(ref)).length).toBeLessThan(9000);
});
