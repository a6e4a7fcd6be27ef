import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { chmod, mkdir, readdir, readFile, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';

const ELSEWHERE = 'Set SHOOTKEEPER_DEV_DATA_DIR to use another folder.';
const PRIVATE_FOLDERS = ['access', 'garden', 'logs'];

/** What the dev stack keeps between runs. Only one process at a time can have it open. */
export class DataDir {
  private constructor(readonly root: string) {}

  static async open(folder: string): Promise<DataDir> {
    await mkdir(folder, { recursive: true, mode: 0o755 }).catch((cause: Error) => {
      throw new Error(`Cannot create the data folder (${cause.message}). ${ELSEWHERE}`, { cause });
    });
    const data = new DataDir(await realpath(folder));
    await data.checkItIsOurs();
    await data.lock();
    if (process.getuid?.() === 0) await data.letPostgresIn();
    // Logs are those of this run, so that they do not grow without end.
    await rm(data.path('logs'), { recursive: true, force: true });
    for (const name of PRIVATE_FOLDERS) await mkdir(data.path(name), { recursive: true, mode: 0o700 });
    return data;
  }

  path(...parts: string[]): string {
    return join(this.root, ...parts);
  }

  logFile(name: string): string {
    return this.path('logs', `${name}.log`);
  }

  /** Made on the first start, and the same from then on. */
  async adminToken(): Promise<string> {
    const file = this.path('access', 'admin-token');
    const kept = existsSync(file) ? (await readFile(file, 'utf8')).trim() : '';
    if (kept) return kept;
    const token = randomBytes(24).toString('hex');
    await writeFile(file, `${token}\n`, { mode: 0o600 });
    return token;
  }

  private async checkItIsOurs(): Promise<void> {
    const { uid, mode } = await stat(this.root);
    if (uid !== process.getuid?.() || mode & 0o002) {
      throw new Error(`Another user owns ${this.root}, or may write to it. ${ELSEWHERE}`);
    }
    const mark = this.path('.shootkeeper-dev');
    if (existsSync(mark)) return;
    // A volume may be mounted at `access` before the first start.
    if ((await readdir(this.root)).some((name) => !['access', 'lost+found'].includes(name))) {
      throw new Error(`${this.root} is not empty, and is not the dev stack's. ${ELSEWHERE}`);
    }
    await writeFile(mark, '');
  }

  /** As root, PostgreSQL runs as another user. */
  private async letPostgresIn(): Promise<void> {
    await chmod(this.root, (await stat(this.root)).mode | 0o011);
    for (let folder = dirname(this.root); folder !== dirname(folder); folder = dirname(folder)) {
      if ((await stat(folder)).mode & 0o001) continue;
      throw new Error(`PostgreSQL cannot run as root, and no other user may enter ${folder}. ${ELSEWHERE}`);
    }
  }

  /** The lock is a listening socket that tells its pid, so it goes with its holder however that ends. */
  private async lock(): Promise<void> {
    const name = `shootkeeper-dev-${createHash('sha256').update(this.root).digest('hex').slice(0, 16)}`;
    const address = process.platform === 'linux' ? `\0${name}` : `/tmp/${name}`;
    const holder = await text(connect({ path: address, signal: AbortSignal.timeout(5_000) })).catch((error: Error) =>
      error.name === 'AbortError' ? 'not answering' : undefined,
    );
    if (holder !== undefined) {
      throw new Error(`A dev stack is already running on ${this.root} (${holder}). Stop it first. ${ELSEWHERE}`);
    }
    if (address.startsWith('/')) await rm(address, { force: true });
    const lock = createServer((socket) => socket.on('error', () => socket.destroy()).end(`process ${process.pid}`));
    await once(lock.listen(address).unref(), 'listening').catch((cause: unknown) => {
      throw new Error(`Another dev stack is starting on ${this.root}. ${ELSEWHERE}`, { cause });
    });
  }
}
