import { existsSync } from 'node:fs';
import { chown, mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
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
    const url = `postgresql://postgres@${LOOPBACK}:${port}/postgres`;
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
      ready: () => acceptsConnections(url),
      stopSignal: 'SIGINT',
      // A crash with recovery on the next start, but unlike SIGKILL it takes the backends along.
      killSignal: 'SIGQUIT',
    });
    this.url = url;
  }
}

export async function startPostgres(options: PostgresOptions): Promise<Postgres> {
  if (!existsSync(join(options.dataDir, 'PG_VERSION'))) await initialise(options);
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

async function acceptsConnections(connectionString: string): Promise<boolean> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: 5_000 });
  await client.connect();
  await client.end();
  return true;
}
