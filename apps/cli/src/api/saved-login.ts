import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, ProblemError, type Schemas, unwrap } from '@app/client';
import { Refusal } from '../errors.js';

interface Login extends Pick<Schemas['SignIn'], 'token' | 'refreshToken'> {
  renewAt: number;
  expiresAt: number;
  tenant: string | null;
}

/** A lock that is older than this was left by a command that was killed. */
const STALE_LOCK_MS = 30_000;

/** What `shootkeeper login` keeps for one api, in a file that only its owner can read. */
export class SavedLogin {
  readonly file: string;

  constructor(apiUrl: string) {
    const config = process.env.XDG_CONFIG_HOME || join(homedir(), '.config');
    this.file = join(config, 'shootkeeper', `login-${hash('sha256', apiUrl).slice(0, 16)}.json`);
  }

  exists(): boolean {
    return existsSync(this.file);
  }

  read(): Login {
    try {
      const login = JSON.parse(readFileSync(this.file, 'utf8')) as Login;
      if (typeof login.token !== 'string') throw new Error('It holds no token.');
      return login;
    } catch (cause) {
      throw new Refusal(`Cannot read the login in ${this.file}. Run \`shootkeeper login\` again.`, { cause });
    }
  }

  save({ token, refreshToken, expiresInSeconds }: Schemas['SignIn'], tenant: string | null): void {
    const [renewAt, expiresAt] = [Date.now() + expiresInSeconds * 750, Date.now() + expiresInSeconds * 1000];
    const draft = `${this.file}.${process.pid}`;
    mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
    writeFileSync(draft, JSON.stringify({ token, refreshToken, renewAt, expiresAt, tenant } satisfies Login), {
      mode: 0o600,
    });
    renameSync(draft, this.file);
  }

  remove(): void {
    rmSync(this.file, { force: true });
  }

  /** The token to send, renewed first through `openApi` if it is near its end. */
  async token(openApi: Client): Promise<string> {
    if (this.read().renewAt <= Date.now()) await this.alone(() => this.renew(openApi));
    const { token, expiresAt } = this.read();
    if (expiresAt <= Date.now()) throw new Refusal('Your login has ended. Run `shootkeeper login` again.');
    return token;
  }

  private async renew(openApi: Client): Promise<void> {
    const { refreshToken, renewAt, expiresAt, tenant } = this.read();
    if (refreshToken === null || renewAt > Date.now()) return;
    try {
      this.save(await unwrap(openApi.POST('/v1/sign-in/renew', { body: { refreshToken } })), tenant);
    } catch (error) {
      const isRefused = error instanceof ProblemError && error.status === 401;
      // The old token serves until it expires.
      if (!isRefused && expiresAt <= Date.now()) throw error;
    }
  }

  /** A provider may end the login when a refresh token is used twice, so commands that run at once take turns. */
  private async alone(work: () => Promise<void>): Promise<void> {
    const lock = `${this.file}.lock`;
    for (;;) {
      try {
        writeFileSync(lock, '', { flag: 'wx' });
        return await work().finally(() => rmSync(lock, { force: true }));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      }
      const lockedAt = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - lockedAt > STALE_LOCK_MS) rmSync(lock, { force: true });
      await sleep(50);
    }
  }
}
