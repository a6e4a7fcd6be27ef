import { chmod, chown, mkdir, writeFile } from 'node:fs/promises';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { runProgram, startProgram, type Postgres } from '../../../apps/devstack/src/programs/index.js';
import { freePort, scratchDir, startPostgres } from '../../support/index.js';
import { type Certificate, serverUser } from './certificates.js';

export async function psql(url: string, ...statements: string[]) {
  const args = ['--no-psqlrc', '-qAt', '-v', 'ON_ERROR_STOP=1', url, ...statements.flatMap((sql) => ['-c', sql])];
  return (await runProgram({ command: 'psql', args })).trim();
}

export async function startPrimary() {
  return startPostgres({ dataDir: join(await scratchDir(), 'data'), durable: false });
}

export async function serveTls(server: Postgres, { cert, key }: Certificate) {
  const settings = [`ssl_cert_file = '${cert}'`, `ssl_key_file = '${key}'`, 'ssl = on'];
  await psql(server.url, ...settings.map((setting) => `ALTER SYSTEM SET ${setting}`), 'SELECT pg_reload_conf()');
}

export async function startReplica(primary: Postgres) {
  const dataDir = join(await scratchDir(), 'data');
  await mkdir(dataDir, { mode: 0o700 });
  if (serverUser) await chown(dataDir, serverUser.uid, serverUser.gid);
  const args = ['-d', primary.url, '-D', dataDir, '--write-recovery-conf', '--checkpoint=fast', '--no-sync'];
  await runProgram({ command: 'pg_basebackup', args, cwd: '/', user: serverUser });
  return startPostgres({ dataDir, durable: false });
}

/** Transaction mode, and otherwise the defaults. It lets in `user` with `password`. */
export async function startPgBouncer(server: Postgres, user: string, password: string) {
  const [dir, port] = [await scratchDir(), await freePort()];
  const files = {
    users: `"${user}" "${password}"\n`,
    'pgbouncer.ini': `[databases]
* = host=127.0.0.1 port=${server.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_file = users
pool_mode = transaction
`,
  };
  for (const [name, text] of Object.entries(files)) {
    await writeFile(join(dir, name), text);
    await chmod(join(dir, name), 0o644);
  }
  const address = `postgresql://${user}:${password}@127.0.0.1:${port}`;
  const ready = () => psql(`${address}/postgres`, 'SELECT 1').then(() => true);
  const program = await startProgram({
    command: 'pgbouncer',
    args: ['pgbouncer.ini'],
    cwd: dir,
    user: serverUser,
    ready,
  });
  return { address, kill: () => program.kill() };
}

/** Stands for a DNS name or a Service: when it is moved, the connections that are open stay where they are. */
export async function startMovableAddress(targetPort: number) {
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    pipeline(socket, connect({ host: '127.0.0.1', port: targetPort, noDelay: true }), socket, () =>
      sockets.delete(socket),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    port: (server.address() as AddressInfo).port,
    moveTo: (port: number) => void (targetPort = port),
    kill() {
      server.close();
      sockets.forEach((socket) => socket.destroy());
    },
  };
}
