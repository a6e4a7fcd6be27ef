import { loadApiSettings, loadMigrateSettings, loadWorkerSettings } from './load.js';

const required = { DATABASE_URL: 'postgresql://db/sk', REDIS_URL: 'redis://cache', KUBECONFIG: '/etc/garden' };

it('has the documented defaults', () => {
  const common = {
    databaseUrl: 'postgresql://db/sk',
    redisUrl: 'redis://cache',
    kubeconfig: '/etc/garden',
    logLevel: 'info',
    namespaces: null,
    host: '127.0.0.1',
    gardenQps: 50,
    tenants: 'open',
    encryptionKeys: [],
    consoleUrl: null,
    finalizer: { strategy: 'merge-patch', manager: 'shootkeeper/finalizer', force: false },
  };
  expect(loadApiSettings(required)).toEqual({
    ...common,
    port: 3000,
    adminToken: null,
    oidc: null,
    requestLimits: { perSecond: 1000, atOnce: 2000 },
  });
  expect(loadWorkerSettings(required)).toEqual({
    ...common,
    port: 3001,
    adminToken: null,
    concurrency: 20,
    historyDays: null,
  });
});

it('names everything that is missing at once, and only what the process needs', () => {
  expect(() => loadWorkerSettings({ REDIS_URL: ' ' })).toThrow(
    'DATABASE_URL is required\nREDIS_URL is required\nKUBECONFIG is required',
  );
  expect(loadMigrateSettings({ DATABASE_URL: 'postgres://db/sk', PORT: 'x' }).databaseUrl).toBe('postgres://db/sk');
});

it.each([
  [{ SHOOTKEEPER_NAMESPACES: ' garden-b, garden-a,garden-b,' }, { namespaces: ['garden-b', 'garden-a'] }],
  [{ SHOOTKEEPER_ADMIN_TOKEN: `${'t'.repeat(24)}\r\n` }, { adminToken: 't'.repeat(24) }],
  [
    { PORT: '', SHOOTKEEPER_GARDEN_QPS: '0', HOST: '::' },
    { port: 3000, gardenQps: 0, host: '::' },
  ],
  [{ DATABASE_URL: 'postgresql://sk@/sk?host=/run' }, { databaseUrl: 'postgresql://sk@/sk?host=/run' }],
  [
    {
      SHOOTKEEPER_FINALIZER: 'apply',
      SHOOTKEEPER_FINALIZER_MANAGER: 'm'.repeat(128),
      SHOOTKEEPER_FINALIZER_FORCE: 'true',
    },
    { finalizer: { strategy: 'apply', manager: 'm'.repeat(128), force: true } },
  ],
  [
    {
      SHOOTKEEPER_OIDC_ISSUER: 'https://id.example',
      SHOOTKEEPER_OIDC_AUDIENCE: 'sk',
      SHOOTKEEPER_OIDC_ROLE_CLAIM: 'r',
    },
    { oidc: { issuer: 'https://id.example', audiences: ['sk'], roleClaim: 'r', tenantClaim: 'tenant' } },
  ],
])('reads %j', (env, expected) => {
  expect(loadApiSettings({ ...required, ...env })).toMatchObject(expected);
});

it.each([
  ['DATABASE_URL', 'mysql://root:hunter2@db/sk', 'must be a URL'],
  ['DATABASE_URL', 'postgresql://root:hunter2#@db/sk', 'must be a URL'],
  ['SHOOTKEEPER_ENCRYPTION_KEYS', `${'k'.repeat(32)},hunter2`, 'must be keys of 32'],
  ['SHOOTKEEPER_CONSOLE_URL', 'https://me:hunter2@sk.example', 'must be an address alone'],
  ['REDIS_URL', 'cache:6379', 'must be a URL'],
  ['REDIS_URL', 'redis://:hunter2@one:6379,two:6379', 'may list several hosts only'],
  ['REDIS_URL', 'redis+sentinel://:hunter2@one,two', "must end in the primary's name"],
  ['SHOOTKEEPER_ADMIN_TOKEN', 'hunter2'.padEnd(23, 'x'), 'must have 24 characters'],
  ['SHOOTKEEPER_ADMIN_TOKEN', 'hunter2 '.repeat(5), 'must be printable ASCII'],
  ['SHOOTKEEPER_NAMESPACES', 'Garden_Dev', 'must be namespace names'],
  ['SHOOTKEEPER_NAMESPACES', ',', 'must be namespace names'],
  ['HOST', 'http://localhost', 'must be a host name'],
  ['PORT', '65536', 'must be a whole number'],
  ['PORT', '0x50', 'must be a whole number'],
  ['SHOOTKEEPER_GARDEN_QPS', '-1', 'must be a number'],
  ['SHOOTKEEPER_LOG_LEVEL', 'loud', 'must be one of'],
  ['SHOOTKEEPER_FINALIZER', 'hunter2', 'must be one of merge-patch, apply, off'],
  ['SHOOTKEEPER_FINALIZER_FORCE', 'maybe', 'must be true or false'],
  ['SHOOTKEEPER_FINALIZER_MANAGER', '', 'must not be empty'],
  ['SHOOTKEEPER_FINALIZER_MANAGER', ' \t', 'must not be empty'],
  ['SHOOTKEEPER_FINALIZER_MANAGER', 'm'.repeat(129), 'must have at most 128'],
  ['SHOOTKEEPER_FINALIZER_MANAGER', 'a\u0007b', 'must have printable'],
  ...['shootkeeper', 'kubectl', 'kubectl-client-side-apply', 'gardenlet', 'gardener-controller-manager'].map((name) => [
    'SHOOTKEEPER_FINALIZER_MANAGER',
    name,
    'must be a field manager that nothing else uses',
  ]),
])('refuses %s=%j by name, without repeating it', (name, value, rule) => {
  const load = () => loadApiSettings({ ...required, [name]: value });
  expect(load).toThrow(`${name} ${rule}`);
  expect(load).not.toThrow('hunter2');
});

it('refuses half an OIDC set-up, and a worker that would run nothing', () => {
  expect(() => loadApiSettings({ ...required, SHOOTKEEPER_OIDC_ISSUER: 'https://id.example' })).toThrow(
    'SHOOTKEEPER_OIDC_AUDIENCE is required when SHOOTKEEPER_OIDC_ISSUER is set',
  );
  const client = { ...required, SHOOTKEEPER_OIDC_ISSUER: 'https://id.example', SHOOTKEEPER_OIDC_CLIENT_ID: 'sk' };
  expect(loadApiSettings(client).oidc).toMatchObject({ audiences: ['sk'], groups: null });
  expect(() => loadApiSettings({ ...client, SHOOTKEEPER_OIDC_ADMIN_GROUPS: 'a' })).toThrow(
    'SHOOTKEEPER_OIDC_GROUPS_CLAIM is required when SHOOTKEEPER_OIDC_ADMIN_GROUPS is set',
  );
  expect(() => loadWorkerSettings({ ...required, SHOOTKEEPER_CONCURRENCY: '0' })).toThrow('SHOOTKEEPER_CONCURRENCY');
});
