import { execFile } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { scratchDir, type System } from '../support/index.js';

export interface Run {
  code: unknown;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  env?: NodeJS.ProcessEnv;
  /** Standard input. */
  input?: string;
  /** What a user types, at what the command takes for a terminal. */
  typed?: string;
  /** JavaScript to run first. */
  preload?: string;
  /** Called with each piece of standard error while the command runs. */
  onStderr?: (text: string) => void;
  /** Where the package is. */
  folder?: string;
}

/** Runs the built command, with no settings but those given. A string is split at its spaces. */
export function shootkeeper(args: string | string[], options: RunOptions = {}): Promise<Run> {
  const { env = {}, input, typed, preload, folder = '.' } = options;
  const scripts = [preload, typed !== undefined && 'process.stdin.isTTY = true'].filter(Boolean) as string[];
  const argv = [
    ...scripts.map((script) => `--import=data:text/javascript,${encodeURIComponent(script)}`),
    resolve(folder, 'bin/shootkeeper.mjs'),
    ...(typeof args === 'string' ? args.split(' ') : args),
  ];
  return new Promise((done) => {
    const { stdin, stderr: errors } = execFile(process.execPath, argv, { env }, (error, stdout, stderr) =>
      done({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
    if (options.onStderr) errors?.on('data', options.onStderr);
    stdin?.on('error', () => {}).end(typed === undefined ? input : `${typed}\n`);
  });
}

export function clientEnv({ api, env }: System): NodeJS.ProcessEnv {
  return { SHOOTKEEPER_URL: api.url, SHOOTKEEPER_TOKEN: api.token ?? '', NODE_COMPILE_CACHE: env.NODE_COMPILE_CACHE };
}

/** Standard output of a run that must succeed. */
export async function outputOf(running: Promise<Run>): Promise<string> {
  const { code, stdout, stderr } = await running;
  if (code !== 0) throw new Error(`It exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

/** Matches a run that printed no answer, and this on standard error. */
export const refusal = (code: 1 | 2, message: RegExp) => ({ code, stdout: '', stderr: expect.stringMatching(message) });

export async function folderWith(files: Record<string, string | Buffer>): Promise<string> {
  const folder = await scratchDir();
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
  return folder;
}
