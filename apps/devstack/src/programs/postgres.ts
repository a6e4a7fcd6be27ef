import { existsSync } from 'node:fs';
import { chown, mkdir, readFile, rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { freePort, LOOPBACK } from './ports.js';
import { Program, runProgram, type ProgramOptions } from './program.js';

export interface PostgresOptions extends Pick<ProgramOptions, 'logFile' | 'onCrash'> {
  /** Created on first use. As root, every folder above it must be open to other users (o+x). */
  dataDir: string;
  port?: number;
  /** False turns fsync off: faster, and still safe against anything but a crash of the machine. */
  durable: boolean;
}

// PostgreSQL refuses to run as root.
const NOBODY = { uid: 65534, gid: 65534 };
const user = process.getuid?.() === 0 ? NOBODY : undefined;

export class Postgres extends Program {
  /** The URL of the database `postgres`, as its superuser. */
  readonly url: string;

  constructor(
    readonly port: number,
    { dataDir, durable, logFile, onCrash }: PostgresOptions,
  ) {
    const url = superuserUrl(port);
    const settings = {
      port,
      listen_addresses: LOOPBACK,
      unix_socket_directories: '',
      max_connections: 500,
      ...(durable ? {} : { fsync: 'off', full_page_writes: 'off' }),
    };
    super({
      name: 'PostgreSQL',
      command: 'postgres',
      args: ['-D', dataDir, ...Object.entries(settings).flatMap(([name, value]) => ['-c', `${name}=${value}`])],
      cwd: dataDir,
      user,
      logFile,
      onCrash,
      ready: () => serves(url, dataDir),
      stopSignal: 'SIGINT',
      // A crash with recovery on the next start, but unlike SIGKILL it takes the backends along.
      killSignal: 'SIGQUIT',
    });
    this.url = url;
  }
}

/** The caller must be the only user of the data folder: a server left running on it is stopped. */
export async function startPostgres(options: PostgresOptions): Promise<Postgres> {
  if (!existsSync(join(options.dataDir, 'PG_VERSION'))) await initialise(options);
  await clearLeftovers(options.dataDir);
  const postgres = new Postgres(options.port ?? (await freePort()), options);
  await postgres.start();
  return postgres;
}

/** Works beside the data folder and then renames, so an interrupted first start leaves nothing half made. */
async function initialise({ dataDir, durable }: PostgresOptions): Promise<void> {
  const draft = `${dataDir}.new`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(dirname(draft), { recursive: true });
  await mkdir(draft, { mode: 0o700 });
  if (user) await chown(draft, user.uid, user.gid);
  const args = ['-D', draft, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale'];
  await runProgram({ command: 'initdb', args: durable ? args : [...args, '--no-sync'], cwd: '/', user });
  await rename(draft, dataDir);
}

/**
 * After a hard kill the pid file remains, and PostgreSQL trusts it if that number has been reused.
 * The number is signalled only if the server on the recorded port proves to be this folder's.
 */
async function clearLeftovers(dataDir: string): Promise<void> {
  const pidFile = join(dataDir, 'postmaster.pid');
  if (!existsSync(pidFile)) return;
  const [pid, , , port] = (await readFile(pidFile, 'utf8').catch(() => '')).split('\n');
  if (await serves(superuserUrl(Number(port)), dataDir).catch(() => false)) {
    process.kill(Number(pid), 'SIGINT');
    while (existsSync(pidFile)) await sleep(100);
  }
  await rm(pidFile, { force: true });
}

function superuserUrl(port: number): string {
  return `postgresql://postgres@${LOOPBACK}:${port}/postgres`;
}

async function serves(connectionString: string, dataDir: string): Promise<boolean> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: 5_000 });
  await client.connect();
  try {
    const { rows } = await client.query<{ data_directory: string }>('SHOW data_directory');
    return rows[0]?.data_directory === resolve(dataDir);
  } finally {
    await client.end();
  }
}
