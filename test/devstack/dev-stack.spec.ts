import { execFile } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { isPortFree, Program, shootkeeperCommand } from '../../apps/devstack/src/programs/index.js';
import { ApiClient, bodyOf, eventually, freePort, scratchDir, untilPasses } from '../support/index.js';

function devStack(dataDir: string, port: number | string) {
  const program: Program = new Program({
    name: 'shootkeeper dev',
    command: process.execPath,
    args: [shootkeeperCommand(), 'dev'],
    // A user's own settings must not lead the dev stack to a real garden or database.
    env: { ...process.env, SHOOTKEEPER_DEV_DATA_DIR: dataDir, PORT: String(port), KUBECONFIG: '/not/this/one' },
    ready: async () => program.tail().includes('Ctrl-C stops'),
    readyTimeoutMs: 240_000,
    stopSignal: 'SIGINT',
  });
  return program;
}

const printed = (stack: Program, label: string) => stack.tail(100).match(`${label} +(\\S+)`)![1]!;
const portsOf = (stack: Program) => ['Console', 'Database'].map((label) => +new URL(printed(stack, label)).port);

describe('one data folder', () => {
  let dataDir: string;
  let port: number;
  let stack: Program;
  let api: ApiClient;

  beforeAll(async () => {
    [dataDir, port] = await Promise.all([scratchDir(), freePort()]);
    stack = devStack(dataDir, port);
    await stack.start();
    api = new ApiClient(`http://127.0.0.1:${port}`, printed(stack, 'Admin token'));
  }, 300_000);
  afterAll(() => stack.kill());

  it('shows a graceful, a forced and a stuck deletion on the first start', () => {
    const output = stack.tail(100);
    expect(output).toMatch(/demo-forced +deleting > force_deleting/);
    expect(output).toMatch(/demo-graceful +deleted, gracefully/);
    expect(output).toMatch(/demo-forced +deleted, by force/);
    expect(output).toMatch(/demo-stuck +deleting, needs a person \(no_listed_error\)/);
  });

  it('prints a link that opens the console signed in', async () => {
    const link = new URL(printed(stack, 'Console'));
    expect((await fetch(link)).headers.get('content-type')).toContain('text/html');
    const token = new URLSearchParams(link.hash.slice(1)).get('token');
    expect(await api.as(token).get('/v1/me')).toMatchObject({ body: { role: 'admin' } });
  });

  it('prints a request that works', async () => {
    const body = stack.tail(100).match(/-d '(.*)'/)![1];
    expect(await api.post('/v1/clusters', body)).toMatchObject({
      status: 202,
      body: { name: 'web-1', tenant: 'team-a', plan: 'small' },
    });
  });

  it("prints what the runbook needs: a worker's address, and the settings for doctor", async () => {
    expect((await fetch(`${printed(stack, 'Worker')}/readyz`)).status).toBe(200);
    const line = stack.tail(100).match(/DATABASE_URL=[^]* shootkeeper doctor/)![0];
    const script = line.replace(/shootkeeper doctor$/, `"${process.execPath}" "${shootkeeperCommand()}" doctor`);
    expect((await promisify(execFile)('sh', ['-c', script])).stdout).toMatch(/^ok +garden: It answers/m);
  });

  it('refuses a second start', async () => {
    await expect(devStack(dataDir, await freePort()).finish()).rejects.toThrow(
      new RegExp(`already running on .*process ${stack.pid}`),
    );
  });

  it('leaves nothing running when it is killed, and then carries on with its data and no demo', async () => {
    const ports = portsOf(stack);
    await stack.kill();
    for (const each of ports) await eventually(() => isPortFree(each));
    // As after a power cut: the file names a process that is alive but is not that server.
    await writeFile(join(dataDir, 'postgres/postmaster.pid'), `${process.pid}\n${dataDir}/postgres\n0\n${ports[1]}\n`);

    stack = devStack(dataDir, port);
    await stack.start();

    expect(stack.tail(100)).not.toContain('demo-graceful');
    const states = async () => bodyOf(await api.get('/v1/clusters'), 200).items.map((c: any) => `${c.name} ${c.state}`);
    await untilPasses(async () => expect(await states()).toEqual(['demo-stuck deleting', 'web-1 ready']));
  });

  it('stops everything on Ctrl-C', async () => {
    const ports = portsOf(stack);
    expect(await stack.stop()).toBe(0);
    expect(await Promise.all(ports.map((each) => isPortFree(each)))).toEqual([true, true]);
    expect(await readFile(join(dataDir, 'logs/postgres.log'), 'utf8')).toContain('database system is shut down');
  });
});

it('names a port that is in use', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  const { port } = await eventually(() => (server.address() as AddressInfo | null) ?? false);
  const running = devStack(await scratchDir(), port).finish();
  await expect(running.finally(() => server.close())).rejects.toThrow(`Port ${port} on 127.0.0.1 is in use`);
});

it('names a PORT that is no port', async () => {
  await expect(devStack(await scratchDir(), 'http').finish()).rejects.toThrow('PORT must be a whole number');
});

it("will not take over a folder with someone's files", async () => {
  const folder = await scratchDir();
  await writeFile(join(folder, 'notes.txt'), 'mine');
  await expect(devStack(folder, await freePort()).finish()).rejects.toThrow('is not empty');
});
