import { readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { outputOf, refusal, shootkeeper } from '../../cli/shootkeeper.js';
import { listen } from '../../events/clients.js';
import { type IdentityProvider, startIdentityProvider } from '../../support/identity-provider.js';
import { createDatabase, eventually, scratchDir, useRedis } from '../../support/index.js';
import { type InProcessApi, startInProcessApi } from './in-process-api.js';

const TIMERS = [
  'setTimeout',
  'clearTimeout',
  'setInterval',
  'clearInterval',
  'setImmediate',
  'clearImmediate',
  'nextTick',
  'queueMicrotask',
  'performance',
  'hrtime',
] as any;

const redis = useRedis();
let provider: IdentityProvider;
let api: InProcessApi;

const putTenant = async (name: string, groups: object) =>
  expect((await api.call('PUT', `/v1/admin/tenants/${encodeURIComponent(name)}`, { body: { groups } })).status).toBe(
    200,
  );

beforeAll(async () => {
  const users = {
    root: ['cn=admins,ou=it', 'pay-dev'],
    sre: ['on-call'],
    auditor: ['audit'],
    dev: ['pay-dev', 'pay-all'],
    both: ['pay-dev', 'web-all'],
    leaver: ['pay-dev', 'temp'],
    stranger: ['admin', 'payments'],
    groupless: [],
  };
  provider = await startIdentityProvider(users, { clientSecret: 'the client secret' });
  api = await startInProcessApi({
    DATABASE_URL: (await createDatabase()).url,
    REDIS_URL: redis().url,
    ...provider.env,
    SHOOTKEEPER_OIDC_ADMIN_GROUPS: String.raw`platform, cn=admins\,ou=it`,
    SHOOTKEEPER_OIDC_OPERATOR_GROUPS: 'on-call',
    SHOOTKEEPER_OIDC_VIEWER_GROUPS: 'audit',
  });
  await putTenant('payments', { provisioner: ['pay-dev'], viewer: ['pay-all'] });
  await putTenant('wëb', { viewer: ['web-all'] });
});
afterEach(() => {
  provider.state.up = true;
  jest.useRealTimers();
});
afterAll(async () => {
  await api?.stop();
  provider?.close();
});

const signIn = (user: string) => provider.signIn(api.url, user);
const me = (token: string, tenant = '') =>
  api.call('GET', '/v1/me', { token, headers: { 'shootkeeper-tenant': tenant } });
const post = (step: string, body: object) => api.call('POST', `/v1/sign-in/${step}`, { token: null, body });
const start = async () => (await post('start', { redirectUri: 'http://127.0.0.1/callback' })).body;

describe('groups', () => {
  it.each([
    ['root', '', { role: 'admin', tenant: null, name: 'oidc:root@example.com', person: 'oidc:root' }],
    ['sre', '', { role: 'operator', tenant: null }],
    ['auditor', '', { role: 'viewer', tenant: null }],
    ['dev', '', { role: 'provisioner', tenant: 'payments' }],
    ['dev', 'w%C3%ABb', { status: 403, code: 'forbidden' }],
    ['both', '', { status: 403, code: 'tenant_required', grants: [{ tenant: 'payments' }, { tenant: 'wëb' }] }],
    ['both', 'payments', { role: 'provisioner', tenant: 'payments' }],
    ['both', 'w%C3%ABb', { role: 'viewer', tenant: 'wëb' }],
    ['root', '%00', { status: 422 }],
    ['stranger', '', { status: 403, detail: expect.stringMatching(/None of your groups/) }],
    ['groupless', '', { status: 403, detail: expect.stringMatching(/names no group/) }],
  ])('give %s, who names the tenant %j, the right answer', async (user, tenant, answer) => {
    expect((await me((await signIn(user)).token, tenant)).body).toMatchObject(answer);
  });

  it('end a right, and its event stream, as soon as the Tenant drops the group', async () => {
    await putTenant('temporary', { provisioner: ['temp'] });
    provider.users.leaver = ['temp', 'later'];
    const { token } = await signIn('leaver');
    const stream = await listen(`${api.url}/v1/events`, token);
    // The user always has one tenant, so only the tenant of the stream tells that it must end.
    await putTenant('other', { viewer: ['later'] });
    await putTenant('temporary', {});
    await eventually(() => stream.ended);
    expect((await me(token, 'temporary')).status).toBe(403);
    expect((await me(token)).body).toMatchObject({ tenant: 'other' });
  });
});

describe('the provider', () => {
  const isAccepted = async (token: string) => (await me(token)).status === 200;

  it('may rotate its key, and later retire the old one', async () => {
    const before = await signIn('dev');
    await provider.rotateKey();
    const after = await signIn('dev');
    await eventually(() => isAccepted(after.token));
    expect(await isAccepted(before.token)).toBe(true);

    await provider.rotateKey({ retire: true });
    const last = await signIn('dev');
    await eventually(() => isAccepted(last.token));
    expect((await me(before.token)).status).toBe(401);
  });

  it('may be down: known keys go on working, even after a token with an unknown key', async () => {
    const known = await signIn('dev');
    await eventually(() => isAccepted(known.token));
    await provider.rotateKey();
    const unknown = await signIn('dev');
    provider.state.up = false;
    await eventually(async () => (await me(unknown.token)).body.code === 'issuer_unavailable');
    expect(await isAccepted(known.token)).toBe(true);
    expect((await post('renew', { refreshToken: unknown.refreshToken })).body.code).toBe('issuer_unavailable');

    provider.state.up = true;
    expect(await isAccepted(unknown.token)).toBe(true);
    expect((await post('renew', { refreshToken: unknown.refreshToken })).status).toBe(200);
  });
});

describe('the sign-in', () => {
  it.each([
    ['another verifier', 'dev', { codeVerifier: 'x'.repeat(43) }, /invalid_grant/],
    ['another state', 'dev', { state: 'other' }, /"state"/],
    ['another nonce', 'dev', { nonce: 'other' }, /"nonce"/],
    ['a user whom the provider refuses', 'nobody', {}, /access_denied: No such user/],
  ])('fails for %s, and says why', async (_name, user, changed, why) => {
    const { url, checks } = await start();
    const answer = await post('finish', {
      callbackUrl: await provider.authorize(url, user),
      checks: { ...checks, ...changed },
    });
    expect(answer.body).toMatchObject({ status: 401, code: 'sign_in_failed', detail: expect.stringMatching(why) });
  });

  it('ends with its token, and is renewed with the groups that the user has by then', async () => {
    provider.users.leaver = ['on-call'];
    const { token, refreshToken } = await signIn('leaver');
    provider.users.leaver = ['audit'];
    // The provider and the api both run in this process, and read its clock.
    jest.useFakeTimers({ now: Date.now() + 700_000, advanceTimers: true, doNotFake: TIMERS });
    expect((await me(token)).body).toMatchObject({ status: 401, detail: expect.stringMatching(/expired/) });
    const renewed = (await post('renew', { refreshToken })).body;
    expect((await me(renewed.token)).body).toMatchObject({ role: 'viewer' });
    delete provider.users.leaver;
    expect((await post('renew', { refreshToken: renewed.refreshToken })).body).toMatchObject({
      code: 'sign_in_failed',
    });
    jest.useRealTimers();
  });
});

describe('shootkeeper login', () => {
  it('signs in through the browser, renews once for commands that run together, and signs out', async () => {
    const home = await scratchDir();
    const env = { SHOOTKEEPER_URL: api.url, XDG_CONFIG_HOME: home };
    const logIn = (user: string) =>
      shootkeeper('login --no-browser --port 0', {
        env,
        onStderr(text) {
          const address = /^http\S+/m.exec(text)?.[0];
          if (address)
            void provider.authorize(address, user).then((callback) => fetch(callback).then((page) => page.text()));
        },
      });
    const whoami = (tenant = '') => shootkeeper('token whoami', { env: { ...env, SHOOTKEEPER_TENANT: tenant } });

    expect(await logIn('nobody')).toEqual(refusal(1, /access_denied: No such user/));
    expect(await logIn('both')).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/one of these: payments, wëb/),
    });
    const folder = join(home, 'shootkeeper');
    const file = join(folder, (await readdir(folder))[0]);
    expect((await stat(file)).mode & 0o777).toBe(0o600);

    const saved = JSON.parse(await readFile(file, 'utf8'));
    await writeFile(file, JSON.stringify({ ...saved, renewAt: 0, expiresAt: 0 }));
    const [none, payments, web] = await Promise.all(['', 'payments', 'wëb'].map(whoami));
    expect(none).toEqual(refusal(1, /several tenants[^]*SHOOTKEEPER_TENANT/));
    expect([payments.stdout, web.stdout]).toEqual([
      expect.stringMatching(/provisioner/),
      expect.stringMatching(/viewer/),
    ]);
    // The provider revokes the whole sign-in if a refresh token is used twice.
    const renewed = JSON.parse(await readFile(file, 'utf8'));
    expect(renewed.refreshToken).not.toBe(saved.refreshToken);
    expect((await post('renew', { refreshToken: renewed.refreshToken })).status).toBe(200);

    await writeFile(file, JSON.stringify({ ...renewed, renewAt: 0, expiresAt: 0 }));
    expect(await whoami()).toEqual(refusal(1, /login has ended/));
    await outputOf(shootkeeper('logout', { env }));
    expect(await readdir(folder)).toEqual([]);
  });
});
