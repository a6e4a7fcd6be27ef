import { join } from 'node:path';
import { answersOk, isPortFree, runProgram, startProgram } from '../../apps/devstack/src/programs/index.js';
import {
  createEmptyDatabase,
  eventually,
  freePort,
  scratchDir,
  startPostgres,
  startRedis,
  untilPasses,
} from '../support/index.js';

const node = (code: string) => ({ name: 'sample', command: process.execPath, args: ['-e', code] });
const serve = (port: number) => `require('http').createServer((q, r) => r.end()).listen(${port}, '127.0.0.1')`;

describe('a program', () => {
  it('that ends early is reported with its exit code and last output', async () => {
    const options = { ...node('console.error("no such setting"); process.exit(3)'), ready: async () => false };
    await expect(startProgram(options)).rejects.toThrow(/sample ended before .*exit code 3.*\nno such setting/);
  });

  it('that is not installed is named', async () => {
    await expect(runProgram({ command: 'no-such-program' })).rejects.toThrow('no-such-program is not on PATH');
  });

  it('that never gets ready is given up on', async () => {
    const options = { ...node('setInterval(() => {}, 1000)'), ready: async () => false, readyTimeoutMs: 100 };
    await expect(startProgram(options)).rejects.toThrow('did not become ready');
  });

  it('that ignores the request to stop is killed, which is no crash', async () => {
    const port = await freePort();
    const crashes: Error[] = [];
    const program = await startProgram({
      ...node(`process.on('SIGTERM', () => {}); ${serve(port)}`),
      ready: () => answersOk(`http://127.0.0.1:${port}`),
      onCrash: (error) => crashes.push(error),
    });
    expect(await program.stop(100)).toBe('SIGKILL');
    expect(crashes).toEqual([]);
  });

  it('that dies while in use is reported', async () => {
    const crash = Promise.withResolvers<Error>();
    const program = await startProgram({ ...node('setInterval(() => {}, 1000)'), onCrash: crash.resolve });
    process.kill(program.pid!, 'SIGKILL');
    expect((await crash.promise).message).toBe('sample ended unexpectedly (SIGKILL).');
  });

  it('does not outlive a parent that is killed', async () => {
    const port = await freePort();
    const code = `import { startRedis } from './apps/devstack/src/programs/redis.ts'; await startRedis({ port: ${port} })`;
    const parent = await startProgram({
      command: process.execPath,
      args: ['--import', './scripts/typescript.mjs', '--input-type=module', '-e', `${code}; console.log('up')`],
    });
    await untilPasses(() => expect(parent.tail()).toMatch(/up$/));
    expect(await isPortFree(port)).toBe(false);

    await parent.kill();
    await eventually(() => isPortFree(port));
  });
});

it('a free port is withheld from other processes before any server listens on it', async () => {
  const port = await freePort();
  const code = `import { reservePort } from './apps/devstack/src/programs/ports.ts'; console.log(await reservePort(${port}))`;
  const args = ['--input-type=module', '-e', code];
  expect(await runProgram({ command: process.execPath, args, env: {} })).toBe('false\n');
  expect(await isPortFree(port)).toBe(true);
});

it('PostgreSQL comes back from a crash on the same port with its data', async () => {
  const postgres = await startPostgres({ dataDir: join(await scratchDir(), 'data'), durable: false });
  const database = await createEmptyDatabase(postgres.url);
  await database.query('CREATE TABLE kept AS SELECT 7 AS value');

  await postgres.kill();
  await expect(database.query('SELECT 1')).rejects.toThrow('ECONNREFUSED');
  await postgres.start();

  expect(await database.query('SELECT value FROM kept')).toEqual([{ value: 7 }]);
  await postgres.stop();
});

it('Redis stops even when frozen, and comes back on the same port', async () => {
  const redis = await startRedis();
  redis.freeze();
  expect(await redis.stop()).toBe(0);
  await redis.start();
  expect(await isPortFree(redis.port)).toBe(false);
  await redis.stop();
});

it('the shared PostgreSQL gives each caller a database of its own', async () => {
  const [first, second] = await Promise.all([createEmptyDatabase(), createEmptyDatabase()]);
  await first.query('CREATE TABLE mine ()');
  await expect(second.query('SELECT FROM mine')).rejects.toThrow('does not exist');
});
