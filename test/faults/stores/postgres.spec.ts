import { checkSchema, Database, InstallationRepository, isDatabaseUnavailable, migrate } from '@app/store';
import type { Postgres } from '../../../apps/devstack/src/programs/index.js';
import { createDatabase, createEmptyDatabase, eventually, freePort, untilPasses } from '../../support/index.js';
import { type Certificate, issueCertificate } from './certificates.js';
import { useCleanup } from './cleanup.js';
import { psql, serveTls, startMovableAddress, startPgBouncer, startPrimary, startReplica } from './postgres-servers.js';

const keep = useCleanup();
const open = (url: string) => keep(new Database(url));

let server: Postgres;
let bouncer: { address: string };
let certificate: Certificate;

beforeAll(async () => {
  [server, certificate] = [keep(await startPrimary()), await issueCertificate()];
  await psql(server.url, `CREATE ROLE keeper LOGIN PASSWORD 'hunter2'`, `ALTER SYSTEM SET timezone = 'Asia/Tokyo'`);
  await serveTls(server, certificate);
  // Prisma loads a module on its first query, which Jest allows in no concurrent test.
  await open(server.url).client.$queryRaw`SELECT 1`;
  bouncer = keep(await startPgBouncer(server, 'keeper', 'hunter2'));
});

/** A database in which the role `keeper` owns one schema, and may touch nothing else. */
async function databaseWithSchema(schema: string) {
  const database = await createEmptyDatabase(server.url);
  const name = new URL(database.url).pathname.slice(1);
  await database.query(`REVOKE ALL ON SCHEMA public FROM PUBLIC; REVOKE TEMPORARY ON DATABASE ${name} FROM PUBLIC;
    CREATE SCHEMA "${schema}" AUTHORIZATION keeper`);
  const direct = `postgresql://keeper@127.0.0.1:${server.port}/${name}`;
  return { ...database, name, direct, pooled: `${bouncer.address}/${name}` };
}

const write = (db: Database, name: string) =>
  db.transaction(() => db.client.webhook.create({ data: { name, url: 'https://example.com', secret: 's' } }));

describe('a role that owns one schema', () => {
  it.concurrent.each([
    ['by `schema`', 'Our Fleet', ({ direct }) => `${direct}?schema=Our%20Fleet`],
    ['by `options`', 'fleet', ({ direct }) => `${direct}?options=-c%20search_path%3Dfleet`],
    ["by the role's own name", 'keeper', ({ direct }) => direct],
    ['by `schema` behind PgBouncer', 'Our Fleet', ({ pooled }) => `${pooled}?pgbouncer=true&schema=Our%20Fleet`],
    ["by the role's own name behind PgBouncer", 'keeper', ({ pooled }) => `${pooled}?pgbouncer=true`],
  ])('migrates, writes and tells the time in a schema chosen %s', async (_how, schema, urlOf) => {
    const database = await databaseWithSchema(schema);
    const url = urlOf(database);
    const applied = (await Promise.all([migrate(url), migrate(url)])).flat();
    expect(applied).toEqual([...new Set(applied)]);
    await checkSchema(url);

    const db = open(url);
    const before = Date.now();
    await Promise.all(Array.from({ length: 30 }, (_, index) => write(db, `w${index}`).then(() => db.now())));
    await db.client.installation.updateMany({ data: { rulesVersion: 7 } });
    expect((await db.now()).getTime()).toBeGreaterThanOrEqual(before);
    expect((await db.now()).getTime()).toBeLessThanOrEqual(Date.now() + 1);
    expect(await db.client.$queryRaw`SHOW statement_timeout`).toEqual([{ statement_timeout: '20s' }]);

    expect(await database.query(`SELECT FROM "${schema}".webhooks`)).toHaveLength(30);
    expect(await database.query(`SELECT id, rules_version FROM "${schema}".installation`)).toEqual([
      { id: await new InstallationRepository(db).id(), rules_version: 7 },
    ]);
    expect(await database.query(`SELECT FROM pg_tables WHERE schemaname = 'public'`)).toEqual([]);
  });

  it.concurrent('says what to do when it has no schema, or may not create the one that is named', async () => {
    const { direct } = await databaseWithSchema('fleet');
    await expect(migrate(direct)).rejects.toThrow('Add schema=NAME to DATABASE_URL');
    await expect(migrate(`${direct}?schema=other`)).rejects.toThrow('Cannot create the schema other');
  });

  it.concurrent('starts a second installation beside the one in public only when its schema exists', async () => {
    const { url, query } = await createDatabase(server.url);
    await expect(migrate(`${url}?schema=second`)).rejects.toThrow('the schema public holds an installation');
    await query('CREATE SCHEMA second');
    await migrate(`${url}?schema=second`);
    expect(await query('SELECT id FROM public.installation UNION SELECT id FROM second.installation')).toHaveLength(2);
  });
});

describe('PgBouncer', () => {
  it.concurrent('is left with no setting, lock or prepared statement of ours', async () => {
    const { pooled, name, query } = await databaseWithSchema('fleet');
    const url = `${pooled}?pgbouncer=true&schema=fleet`;
    await migrate(url);
    await open(url).now();
    const leftovers = `SELECT current_setting('statement_timeout'), current_schema(), count(*) FROM pg_prepared_statements`;
    expect(await psql(pooled, leftovers)).toBe('0||0');
    const locks = `SELECT FROM pg_locks JOIN pg_database d ON d.oid = database WHERE locktype = 'advisory' AND datname = $1`;
    expect(await query(locks, [name])).toEqual([]);
  });

  it.concurrent('is named when the URL lacks pgbouncer=true', async () => {
    await expect(migrate(`${bouncer.address}/postgres`)).rejects.toThrow('add pgbouncer=true to DATABASE_URL');
  });
});

describe('TLS with a private CA', () => {
  it.concurrent.each([
    ['127.0.0.1', 'require', null, true],
    ['127.0.0.1', 'require', 'ours', true],
    ['127.0.0.1', 'require', 'another', false],
    ['127.0.0.1', 'prefer', null, true],
    ['127.0.0.1', 'verify-ca', 'ours', true],
    ['127.0.0.1', 'verify-ca', 'another', false],
    ['127.0.0.1', 'verify-ca', null, false],
    ['127.0.0.1', 'verify-full', 'ours', false],
    ['localhost', 'verify-full', 'ours', true],
    ['localhost', 'verify-full', 'system', false],
  ])('agrees with psql on %s with sslmode=%s and the CA %s', async (host, mode, ca, connects) => {
    const file = ca === 'ours' ? certificate.ca : ca === 'another' ? (await issueCertificate()).ca : ca;
    const url = `postgresql://keeper@${host}:${server.port}/postgres?sslmode=${mode}${file ? `&sslrootcert=${file}` : ''}`;
    const db = open(url);
    if (connects) {
      expect(await psql(url, 'SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()')).toBe('t');
      expect(await db.client.$queryRaw`SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()`).toEqual([
        { ssl: true },
      ]);
    } else {
      await expect(psql(url, 'SELECT 1')).rejects.toThrow(/certificate/);
      await expect(db.ping()).rejects.toMatchObject({ kind: 'tls_failed' });
      await expect(checkSchema(url)).rejects.toThrow('Add sslrootcert=');
    }
  });
});

it.concurrent('follows a failover by a name that moves, and by a list of hosts', async () => {
  const primary = keep(await startPrimary());
  const name = new URL((await createDatabase(primary.url)).url).pathname;
  const replica = keep(await startReplica(primary));
  const address = keep(await startMovableAddress(primary.port));
  const urlOf = (...ports: number[]) =>
    `postgresql://postgres@${ports.map((port) => `127.0.0.1:${port}`).join()}${name}`;
  const listUrl = `${urlOf(await freePort(), replica.port, primary.port)}?target_session_attrs=read-write`;
  const [byName, byList] = [open(urlOf(address.port)), open(listUrl)];
  await migrate(listUrl);
  await Promise.all(Array.from({ length: 20 }, (_, index) => write(index % 2 ? byName : byList, `before${index}`)));
  await untilPasses(async () => expect(await psql(urlOf(replica.port), 'SELECT count(*) FROM webhooks')).toBe('20'));

  await psql(primary.url, 'ALTER SYSTEM SET default_transaction_read_only = on', 'SELECT pg_reload_conf()');
  for (const db of [byName, byList]) {
    await untilPasses(() => expect(db.ping()).rejects.toMatchObject({ kind: 'read_only' }));
  }
  expect(isDatabaseUnavailable(await write(byName, 'refused').catch((error) => error))).toBe(true);
  expect(await byName.client.webhook.count()).toBe(20);

  await psql(replica.url, 'SELECT pg_promote()');
  address.moveTo(replica.port);
  for (const [label, db] of Object.entries({ byName, byList })) {
    await eventually(() => write(db, label), { timeoutMs: 15_000 });
    // No session that is left in the pool still leads to the old primary.
    await Promise.all(Array.from({ length: 10 }, (_, index) => write(db, `${label}${index}`)));
    await db.ping();
  }
  expect(await psql(urlOf(replica.port), 'SELECT count(*) FROM webhooks')).toBe('42');
});
