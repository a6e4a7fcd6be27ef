import { randomUUID } from 'node:crypto';
import { connect } from 'node:net';
import { text as readAll } from 'node:stream/consumers';
import { IdempotencyRepository } from '@app/store';
import { createDatabase, type TestDatabase, useRedis } from '../../support/index.js';
import { ADMIN_TOKEN, type InProcessApi, startInProcessApi } from './in-process-api.js';
import { NOTES_TABLE, NotesController } from './notes.controller.js';

const redis = useRedis();
let database: TestDatabase;
let api: InProcessApi;
let second: InProcessApi;

beforeAll(async () => {
  database = await createDatabase();
  await database.query(NOTES_TABLE);
  const env = { DATABASE_URL: database.url, REDIS_URL: redis().url };
  api = await startInProcessApi(env, [NotesController]);
  second = await startInProcessApi(env, [NotesController]);
});
afterAll(() => Promise.all([api?.stop(), second?.stop()]));

const notesSaying = async (text: string) => (await database.query('SELECT FROM notes WHERE text = $1', [text])).length;
const post = (body: unknown, type = 'application/json') =>
  api.call('POST', '/v1/notes', { body, headers: { 'content-type': type } });

function expectProblem(answer, status: number, code: string, detail: RegExp) {
  expect(answer.body).toMatchObject({ status, code, detail: expect.stringMatching(detail) });
  expect(answer.status).toBe(status);
  expect(answer.headers.get('content-type')).toMatch(/^application\/problem\+json/);
  expect(answer.headers.get('x-request-id')).toBe(answer.body.requestId);
}

describe('bodies', () => {
  it.each([
    ['JSON with a byte order mark', 'application/json; charset=utf-8', '\uFEFF{"text": "é"}'],
    ['a merge patch', 'application/merge-patch+json', '{"text": "é"}'],
    ['YAML from Windows', 'application/yaml', '# a note\r\n---\r\ntext: é\r\n---\r\n'],
    ['YAML in UTF-16', 'Text/X-YAML', Buffer.from('\uFEFFtext: é', 'utf16le')],
  ])('reads %s', async (_name, type, body) => {
    expect(await post(body, type)).toMatchObject({ status: 202, body: { text: 'é' } });
  });

  it.each([
    ['broken JSON', 'application/json', '{\n"text": tru}', 400, 'unreadable', /line 2: it is not valid JSON/],
    ['an emoji out of place', 'application/json', '{"text": 😀}', 400, 'unreadable', /^\P{Surrogate}+$/u],
    ['two documents', 'application/yaml', 'text: a\n---\ntext: b', 400, 'unreadable', /2 documents/],
    ['deep nesting', 'application/json', '['.repeat(200_000) + ']'.repeat(200_000), 400, 'unreadable', /nested/],
    ['YAML that would take seconds', 'application/yaml', '- 1\n'.repeat(200_000), 400, 'unreadable', /as JSON/],
    ['over 1 MiB', 'application/json', `"${'a'.repeat(1024 * 1024)}"`, 413, 'too_large', /1 MiB/],
    ['a form', 'application/x-www-form-urlencoded', '{"text": "a"}', 415, 'unsupported_media_type', /Content-Type/],
    ['a JSON Patch', 'application/json-patch+json', '[]', 415, 'unsupported_media_type', /Content-Type/],
    ['a garbled type', ';;', '{}', 415, 'unsupported_media_type', /Content-Type/],
    ['no body', 'application/json', '', 422, 'invalid', /the body: is required/],
    ['a list', 'application/json', '[]', 422, 'invalid', /the body: must be an object/],
    ['an unknown field', 'application/json', '{"text": "a", "txet": 1}', 422, 'invalid', /txet: is not a known/],
    ['a NUL', 'application/json', '{"text": "a\\u0000"}', 422, 'invalid', /text: must not contain a NUL/],
    ['half a surrogate pair', 'application/json', '{"text": "\\ud800"}', 422, 'invalid', /text: .*surrogate/],
  ])('refuses %s, and stores nothing', async (_name, type, body, status, code, detail) => {
    const before = await database.query('SELECT id FROM notes');
    expectProblem(await post(body, type), status, code, detail);
    expect(await database.query('SELECT id FROM notes')).toEqual(before);
  });

  it.each(['', '{}'])('takes %j as no body', async (body) => {
    expect((await api.call('POST', '/v1/notes/bodyless', { body })).status).toBe(204);
  });

  it('refuses a dry run on a route that would ignore it', async () => {
    expectProblem(await api.call('POST', '/v1/notes/bodyless?dryRun=true'), 422, 'invalid', /dryRun: is not known/);
    expectProblem(await api.call('POST', '/v1/notes/bodyless', { body: { dryRun: true } }), 422, 'invalid', /dryRun/);
  });

  it('asks for a token before it reads a body', async () => {
    expectProblem(await api.call('POST', '/v1/notes', { token: null, body: '{' }), 401, 'unauthenticated', /Bearer/);
  });
});

describe('URLs and headers', () => {
  const cursor = (json: string) => `/v1/admin/tokens?cursor=${Buffer.from(json).toString('base64url')}`;

  it.each([
    ['/v1/nothing', 404, 'not_found', /no such route/],
    ['/v1/admin/tokens/my-token', 404, 'not_found', /not a name/],
    [`/v1/admin/tokens/${'a'.repeat(500)}`, 404, 'not_found', /not a name/],
    ['/v1/admin/tokens/%00', 422, 'invalid', /id: must not contain a NUL/],
    ['/v1/admin/tokens/%E0%A4%A', 400, 'unreadable', /URL/],
    ['/v1/admin/tokens?cursor=%00', 422, 'invalid', /cursor: must not contain a NUL/],
    ['/v1/admin/tokens?limit=1001', 422, 'invalid', /limit: must be at most 1000/],
    ['/v1/admin/tokens?limit=', 422, 'invalid', /limit: must be a/],
    ['/v1/admin/tokens?limit=1&limit=2', 422, 'invalid', /limit: must be a/],
    ['/v1/admin/tokens?lmit=1', 422, 'invalid', /lmit: is not a known field \(known: limit, cursor, includeRevoked\)/],
    ['/v1/admin/tokens?__proto__=1', 422, 'invalid', /__proto__/],
    [cursor('1e30'), 422, 'invalid', /cursor: must be the "next"/],
    [cursor('"\\u0000"'), 422, 'invalid', /cursor: must be the "next"/],
  ])('refuses %s', async (path, status, code, detail) => {
    expectProblem(await api.call('GET', path), status, code, detail);
  });

  it.each([
    ['a NUL in a header', 'X-Note: a\0b', 400],
    ['an oversized header', `X-Note: ${'a'.repeat(20_000)}`, 431],
    ['bytes that are no text as a token', 'Authorization: Bearer \xff\xfe', 401],
  ])('answers %s with a problem', async (_name, header, status) => {
    const socket = connect(Number(new URL(api.url).port), '127.0.0.1');
    socket.write(`GET /v1/me HTTP/1.1\r\nHost: test\r\nConnection: close\r\n${header}\r\n\r\n`, 'latin1');
    const [head, body] = (await readAll(socket)).split('\r\n\r\n');
    expect(head).toMatch(/application\/problem\+json/);
    expect(JSON.parse(body!)).toMatchObject({ status });
  });

  it("gives the caller's request id to the log and back, unless it is unsafe", async () => {
    const send = (id: string) =>
      api.call('POST', '/v1/notes', { body: { text: 'a' }, headers: { 'x-request-id': id } });
    const kept = await send('trace-42');
    expect([kept.headers.get('x-request-id'), kept.body.logContext.requestId]).toEqual(['trace-42', 'trace-42']);
    expect((await send('<b>"')).headers.get('x-request-id')).toMatch(/^[0-9a-f-]{36}$/);
  });

  it('keeps the cause of its own fault from the caller', async () => {
    const answer = await api.call('GET', '/v1/notes/broken');
    expectProblem(answer, 500, 'internal', /requestId/);
    expect(answer.text).not.toContain('private');
  });

  it('lets nobody use a route that declares no access', async () => {
    expect((await api.call('GET', '/v1/notes/undeclared', { token: null })).status).toBe(401);
    expectProblem(await api.call('GET', '/v1/notes/undeclared'), 403, 'forbidden', /declares no access/);
  });

  it.each(['/docs', '/docs/swagger-ui-bundle.js', '/docs/swagger-ui-init.js', '/openapi.json', '/healthz?probe=1'])(
    'serves %s without a token',
    async (path) => expect((await api.call('GET', path, { token: null })).status).toBe(200),
  );
});

describe('Idempotency-Key', () => {
  const send = (key: string, body: unknown, { token = ADMIN_TOKEN, to = api, path = '/v1/notes', headers = {} } = {}) =>
    to.call('POST', path, { token, body, headers: { 'idempotency-key': key, ...headers } });

  it('gives the first answer again, for JSON or YAML in any order, from any process', async () => {
    const key = randomUUID();
    const first = await send(key, { text: key, refuse: false });
    const headers = { 'content-type': 'application/yaml' };
    const again = await send(key, `refuse: false\ntext: "${key}"`, { to: second, headers });
    expect([again.status, again.text]).toEqual([202, first.text]);
    expect(again.headers.get('location')).toBe(`/v1/notes/${first.body.id}`);
    expect([first, again].map(({ headers }) => headers.get('idempotent-replayed'))).toEqual([null, 'true']);
    expect(await notesSaying(key)).toBe(1);
  });

  it('has one effect when more repeats arrive at once than there are connections', async () => {
    const key = randomUUID();
    const answers = await Promise.all(
      Array.from({ length: 30 }, (_, i) => send(key, { text: key }, { to: i % 2 ? api : second })),
    );
    expect([...new Set(answers.map(({ status, body }) => `${status} ${body.id}`))]).toEqual([
      expect.stringMatching(/^202 \d+$/),
    ]);
    expect(await notesSaying(key)).toBe(1);
  });

  it('repeats an answer that has no body', async () => {
    const repeat = () => send('no-body', undefined, { path: '/v1/notes/bodyless' });
    expect([(await repeat()).status, (await repeat()).status]).toEqual([204, 204]);
  });

  it('refuses the key with another body or path', async () => {
    const key = randomUUID();
    await send(key, { text: 'one' });
    expectProblem(await send(key, { text: key }), 422, 'idempotency_key_reused', /new key/);
    expectProblem(await send(key, undefined, { path: '/v1/notes/bodyless' }), 422, 'idempotency_key_reused', /new key/);
    expect(await notesSaying(key)).toBe(0);
  });

  it('keeps tenants and roles apart, but not two tokens of one tenant and role', async () => {
    const key = randomUUID();
    const issued = await Promise.all(['a', 'a', 'b'].map((tenant) => api.issue('provisioner', tenant)));
    const ids = [];
    for (const { token } of [...issued, { token: ADMIN_TOKEN }])
      ids.push((await send(key, { text: key }, { token })).body.id);
    expect(ids[1]).toBe(ids[0]);
    expect(await notesSaying(key)).toBe(3);
  });

  it('leaves the key free after a refusal or a dry run', async () => {
    const key = randomUUID();
    expect((await send(key, { text: key, refuse: true })).status).toBe(409);
    expect((await send(key, { text: key }, { path: '/v1/notes?dryRun=true' })).body).toEqual({ dryRun: true });
    expect(await notesSaying(key)).toBe(0);
    expect((await send(key, { text: key })).status).toBe(202);
    expect(await notesSaying(key)).toBe(1);
  });

  it('keeps no effect whose answer could not be stored', async () => {
    await database.query("ALTER TABLE idempotency_keys ADD CHECK (answer NOT LIKE '%unstorable%')");
    expect((await send(randomUUID(), { text: 'unstorable' })).status).toBe(500);
    expect(await notesSaying('unstorable')).toBe(0);
  });

  it('forgets a key after 24 hours, and prunes it', async () => {
    const [old, young] = [randomUUID(), randomUUID()];
    const age = (key: string, by: string) =>
      database.query('UPDATE idempotency_keys SET expires_at = expires_at - $2::interval WHERE key = $1', [key, by]);
    for (const [key, by] of [
      [old, '24 hours'],
      [young, '23 hours 50 minutes'],
    ] as const) {
      await send(key, { text: key });
      await age(key, by);
      await send(key, { text: key });
    }
    expect([await notesSaying(old), await notesSaying(young)]).toEqual([2, 1]);

    await age(old, '24 hours');
    await api.app.get(IdempotencyRepository).pruneExpired();
    expect(await database.query('SELECT key FROM idempotency_keys WHERE key = ANY($1)', [[old, young]])).toEqual([
      { key: young },
    ]);
  });

  it('does not store an answer that holds a secret', async () => {
    const issue = () => send('secret', { name: 'ci', role: 'viewer' }, { path: '/v1/admin/tokens' });
    expect((await issue()).body.token).not.toBe((await issue()).body.token);
    expect(await database.query("SELECT FROM idempotency_keys WHERE key = 'secret'")).toEqual([]);
  });

  it.each(['', 'k'.repeat(256), 'clé'])('refuses the key %j by name', async (key) => {
    expectProblem(await send(key, { text: 'a' }), 422, 'invalid', /^Idempotency-Key: /);
  });
});
