import { SignJWT, UnsecuredJWT, decodeJwt } from 'jose';
import { createDatabase, eventually, type TestDatabase, useRedis } from '../../support/index.js';
import { ADMIN_TOKEN, type InProcessApi, startInProcessApi } from './in-process-api.js';
import { AUDIENCE, newKey, startIssuer } from './issuer.js';

const redis = useRedis();
let database: TestDatabase;
let issuer: Awaited<ReturnType<typeof startIssuer>>;
let api: InProcessApi;
/** Another process on the same database, with no first admin and other claims. */
let second: InProcessApi;

beforeAll(async () => {
  [database, issuer] = await Promise.all([createDatabase(), startIssuer()]);
  const env = {
    DATABASE_URL: database.url,
    REDIS_URL: redis().url,
    SHOOTKEEPER_OIDC_ISSUER: issuer.url,
    SHOOTKEEPER_OIDC_AUDIENCE: AUDIENCE,
  };
  api = await startInProcessApi(env);
  second = await startInProcessApi({
    ...env,
    SHOOTKEEPER_ADMIN_TOKEN: '',
    SHOOTKEEPER_OIDC_ROLE_CLAIM: 'realm_access.roles',
    SHOOTKEEPER_OIDC_TENANT_CLAIM: 'https://example.com/team',
  });
});
afterAll(async () => {
  await Promise.all([api?.stop(), second?.stop()]);
  issuer?.close();
});

const me = (token: string | null, at = api) => at.call('GET', '/v1/me', { token });

describe('tokens', () => {
  it('knows the first admin only where it is set', async () => {
    expect((await me(ADMIN_TOKEN)).body).toEqual({
      name: 'admin',
      role: 'admin',
      tenant: null,
      credentialId: 'admin',
      person: 'admin',
    });
    expect((await me(ADMIN_TOKEN, second)).status).toBe(401);
  });

  it.each([null, '', 'null', `${ADMIN_TOKEN}x`, ADMIN_TOKEN.slice(0, -1), 'a.b.c'])('refuses %j', async (token) => {
    for (const at of [api, second]) {
      const answer = await me(token, at);
      expect([answer.status, answer.headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
    }
  });

  it.each([
    ['viewer', undefined, null],
    ['viewer', 'team-a', 'team-a'],
    ['provisioner', undefined, 'default'],
    ['provisioner', 'team-a', 'team-a'],
    ['operator', undefined, null],
    ['admin', undefined, null],
  ])('gives a %s with the tenant %s the tenant %s', async (role, asked, tenant) => {
    const { id, token } = await api.issue(role, asked);
    const name = `a-${role}`;
    expect((await me(token)).body).toMatchObject({ name, role, tenant, credentialId: id, person: name });
  });

  it('shows a token once, and stores nothing that would work as one', async () => {
    const { id, token } = await api.issue('viewer');
    const [row] = await database.query('SELECT * FROM tokens WHERE id = $1', [id]);
    const shown = [await api.call('GET', '/v1/admin/tokens'), await api.call('GET', `/v1/admin/tokens/${id}`)];
    for (const text of [JSON.stringify(row), ...shown.map((answer) => answer.text)]) {
      expect(text).toContain(id);
      expect(text).not.toContain(token.slice(4));
    }
    expect((await me(row.hash)).status).toBe(401);
  });

  it('revokes a token at once, in every process', async () => {
    const { id, token } = await api.issue('admin');
    expect((await me(token, second)).status).toBe(200);
    expect((await api.call('DELETE', `/v1/admin/tokens/${id}`)).status).toBe(200);
    expect([(await me(token)).status, (await me(token, second)).status]).toEqual([401, 401]);
    expect((await api.call('DELETE', `/v1/admin/tokens/${id}`)).status).toBe(404);
  });

  it('keeps a revoked token on record, and shows it only when asked', async () => {
    const { id } = await api.issue('viewer');
    const { body: revoked } = await api.call('DELETE', `/v1/admin/tokens/${id}`);
    expect(revoked).toMatchObject({ revokedAt: expect.any(String), revokedBy: 'admin' });
    expect((await api.call('GET', `/v1/admin/tokens/${id}`)).status).toBe(404);
    expect((await api.call('GET', '/v1/admin/tokens')).text).not.toContain(id);
    expect((await api.call('GET', `/v1/admin/tokens/${id}?includeRevoked=true`)).body).toEqual(revoked);
    expect((await api.call('GET', '/v1/admin/tokens?includeRevoked=true')).body.items).toContainEqual(revoked);
  });

  it('ends a token at its expiresAt, which must be in the future', async () => {
    const issue = (expiresAt: string) =>
      api.call('POST', '/v1/admin/tokens', { body: { name: 'brief', role: 'viewer', expiresAt } });
    expect((await issue('2020-01-01T00:00:00Z')).body).toMatchObject({ status: 422, errors: [{ path: 'expiresAt' }] });
    const { id, token, expiresAt } = (await issue('2999-01-01T01:00:00+01:00')).body;
    expect([expiresAt, (await me(token)).status]).toEqual(['2999-01-01T00:00:00.000Z', 200]);
    await database.query("UPDATE tokens SET expires_at = '2020-01-01Z' WHERE id = $1", [id]);
    expect((await me(token, second)).body).toMatchObject({
      status: 401,
      detail: expect.stringMatching(/expired at 2020/),
    });
  });

  it("writes a token's last use once a minute at most", async () => {
    const { id, token } = await api.issue('viewer');
    const lastUse = async () => (await api.call('GET', `/v1/admin/tokens/${id}`)).body.lastUsedAt;
    const setLastUse = (change: string) =>
      database.query('UPDATE tokens SET last_used_at = now() + $2::interval WHERE id = $1', [id, change]).then(lastUse);
    expect(await lastUse()).toBeNull();
    await me(token);
    expect(await lastUse()).not.toBeNull();

    const recent = await setLastUse('1 hour');
    await me(token);
    expect(await lastUse()).toBe(recent);
    const old = await setLastUse('-61 seconds');
    await me(token);
    expect(Date.parse(await lastUse()) - Date.parse(old)).toBeGreaterThan(60_000);
  });

  it('pages oldest first, and ends on a full page', async () => {
    await database.query('DELETE FROM tokens');
    const ids = [];
    for (let i = 0; i < 4; i++) ids.push((await api.issue('viewer')).id);
    const first = (await api.call('GET', '/v1/admin/tokens?limit=2')).body;
    const last = (await api.call('GET', `/v1/admin/tokens?limit=2&cursor=${first.next}`)).body;
    expect([...first.items, ...last.items].map(({ id }) => id)).toEqual(ids);
    expect(last.next).toBeNull();
  });
});

describe('OIDC', () => {
  it('answers 503 while the issuer is down, and recovers', async () => {
    const token = await issuer.sign({ role: 'viewer' });
    issuer.state.up = false;
    expect((await me(token)).body).toMatchObject({ status: 503, code: 'issuer_unavailable' });
    expect((await me(ADMIN_TOKEN)).status).toBe(200);
    issuer.state.up = true;
    expect((await me(token)).status).toBe(200);
  });

  it.each([
    [{ role: 'viewer' }, { name: 'oidc:user-1', role: 'viewer', tenant: null }],
    [
      { role: 'provisioner', tenant: 'a' },
      { role: 'provisioner', tenant: 'a' },
    ],
    [
      { role: ['viewer', 'other', 'provisioner'], tenant: ['a'] },
      { role: 'provisioner', tenant: 'a' },
    ],
    [
      { role: 'admin', tenant: 'a', aud: ['other', AUDIENCE] },
      { role: 'admin', tenant: null },
    ],
    [
      { role: 'viewer', email: 'ops@example.com', email_verified: true },
      { name: 'oidc:ops@example.com', person: 'oidc:user-1' },
    ],
    [
      { role: ['operator', 'provisioner'], tenant: 'a' },
      { role: 'provisioner', tenant: 'a' },
    ],
    [
      { role: ['operator', 'viewer'], tenant: 'a' },
      { role: 'viewer', tenant: 'a' },
    ],
    [{ role: ['operator', 'viewer'] }, { role: 'operator', tenant: null }],
    [
      { role: 'operator', tenant: 'a' },
      { role: 'operator', tenant: null },
    ],
    [{ role: 'viewer', email: 'ops@example.com' }, { name: 'oidc:user-1' }],
  ])('reads %j', async (claims, caller) => {
    expect((await me(await issuer.sign(claims))).body).toMatchObject(caller);
  });

  it('reads the claims that the settings name', async () => {
    const claims = { role: 'admin', realm_access: { roles: ['provisioner'] }, 'https://example.com/team': 'b' };
    expect((await me(await issuer.sign(claims), second)).body).toMatchObject({ role: 'provisioner', tenant: 'b' });
  });

  it.each([
    [{ role: 'admin', exp: 1000 }, 401, /expired/],
    [{ role: 'admin', exp: undefined }, 401, /"exp"/],
    [{ role: 'admin', nbf: 2 ** 33 }, 401, /"nbf"/],
    [{ role: 'admin', aud: 'other' }, 401, /"aud"/],
    [{ role: 'admin', iss: 'another-issuer' }, 401, /another issuer/],
    [{ role: 'admin', sub: 'a\0b' }, 403, /"sub"/],
    [{ role: 'root' }, 403, /"role"/],
    [{}, 403, /"role"/],
    [{ role: 'provisioner' }, 403, /"tenant"/],
    [{ role: 'viewer', tenant: ['a', 'b'] }, 403, /"tenant"/],
    [{ role: 'viewer', tenant: '' }, 403, /"tenant"/],
    [{ role: 'viewer', tenant: null }, 403, /"tenant"/],
  ])('refuses %j', async (claims, status, detail) => {
    expect((await me(await issuer.sign(claims))).body).toMatchObject({ status, detail: expect.stringMatching(detail) });
  });

  it("refuses what the issuer's key did not sign", async () => {
    const claims = decodeJwt(await issuer.sign({ role: 'admin' }));
    const { jwk } = issuer.state.key;
    const forged = [
      await issuer.sign(claims, await newKey()),
      await issuer.sign(claims, { ...(await newKey()), jwk }),
      new UnsecuredJWT(claims).encode(),
      await new SignJWT(claims)
        .setProtectedHeader({ alg: 'HS256' })
        .sign(new TextEncoder().encode(JSON.stringify(jwk))),
    ];
    for (const token of forged) expect((await me(token)).status).toBe(401);
  });

  it("follows a rotation of the issuer's key", async () => {
    const before = await issuer.sign({ role: 'viewer' });
    issuer.state.key = await newKey();
    const after = await issuer.sign({ role: 'viewer' });
    await eventually(async () => (await me(after)).status === 200);
    expect((await me(before)).status).toBe(401);
  });
});

describe('Bull Board', () => {
  const BOARD_API = '/admin/queues/api/queues';
  const basic = (token: string) => ({ authorization: `Basic ${btoa(`anyone:${token}`)}` });
  const statusWith = async (headers: Record<string, string>, path = BOARD_API, method = 'GET') =>
    (await api.call(method, path, { token: null, headers })).status;
  const signIn = async (token: string, at = api) => {
    const setCookie = (await at.call('POST', '/v1/session', { token })).headers.get('set-cookie')!;
    return { setCookie, headers: { cookie: `theme=dark; ${setCookie.split(';')[0]}` } };
  };

  it.each([
    ['GET', '/admin/queues'],
    ['GET', '/admin/queues/'],
    ['GET', '/admin/queues/queue/provisioning'],
    ['GET', '/admin/queues/static/images/logo.svg'],
    ['GET', BOARD_API],
    ['HEAD', BOARD_API],
    ['GET', '/admin/%71ueues/api/queues'],
    ['PUT', '/admin/queues/api/queues/provisioning/pause'],
  ])('keeps %s %s for admins', async (method, path) => {
    const answer = await api.call(method, path, { token: null });
    expect([answer.status, answer.headers.get('www-authenticate')]).toEqual([401, expect.stringMatching(/^Basic /)]);
    const { token } = await api.issue('provisioner');
    expect((await api.call(method, path, { token })).status).toBe(403);
    expect(await statusWith(basic(token), path, method)).toBe(403);
    expect(await statusWith(basic(ADMIN_TOKEN), path, method)).toBe(method === 'PUT' ? 405 : 200);
  });

  it('shows an admin the queues', async () => {
    const names = (await api.call('GET', BOARD_API)).body.queues.map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(['provisioning', 'deprovisioning']));
  });

  it('takes no command from another site', async () => {
    const headers = { ...basic(ADMIN_TOKEN), 'sec-fetch-site': 'cross-site' };
    expect(await statusWith(headers, '/admin/queues/api/queues/pause', 'PUT')).toBe(403);
  });

  it('opens for a cookie from any process, and nothing else does', async () => {
    const { token } = await api.issue('admin');
    const { setCookie, headers } = await signIn(token, second);
    expect(setCookie).toMatch(/; Max-Age=28800; Path=\/admin\/queues; HttpOnly; SameSite=Strict$/);
    expect(setCookie).not.toContain(token);
    expect(await statusWith(headers)).toBe(200);
    expect([await statusWith(headers, '/v1/me'), await statusWith(basic(token), '/v1/me')]).toEqual([401, 401]);
  });

  it.each([
    ['its token is revoked', ({ id }) => api.call('DELETE', `/v1/admin/tokens/${id}`)],
    ['its token expires', ({ id }) => database.query('UPDATE tokens SET expires_at = now() WHERE id = $1', [id])],
    ['it is ended', ({ token }) => api.call('DELETE', '/v1/session', { token })],
    ['it expires', () => database.query("UPDATE board_sessions SET expires_at = expires_at - interval '8 hours'")],
  ] as [string, (issued: any) => Promise<unknown>][])('closes for a cookie when %s', async (_name, end) => {
    const issued = await api.issue('admin');
    const { headers } = await signIn(issued.token);
    expect(await statusWith(headers)).toBe(200);
    await end(issued);
    expect(await statusWith(headers)).toBe(401);
  });

  it('gives an OIDC admin a cookie that lasts no longer than the token', async () => {
    const { setCookie, headers } = await signIn(await issuer.sign({ role: 'admin' }));
    expect(Number(/Max-Age=(\d+)/.exec(setCookie)![1])).toBeLessThanOrEqual(600);
    expect(await statusWith(headers)).toBe(200);
  });
});
