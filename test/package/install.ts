import { cp, mkdir, readdir, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { runProgram } from '../../apps/devstack/src/programs/index.js';
import { scratchDir } from '../support/index.js';

export const CHECKOUT = join(import.meta.dirname, '../..');

/** A user's environment: without what `npm run` adds, such as this checkout's programs on PATH. */
export const usersEnv: NodeJS.ProcessEnv = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(npm_(?!config_)|npm_config_(local_)?prefix$|INIT_CWD$|NODE_ENV$|SHOOTKEEPER_(?!CACHE_DIR))/.test(name),
    ),
  ),
  PATH: process.env
    .PATH!.split(':')
    .filter((folder) => !folder.includes('node_modules'))
    .join(':'),
};

export const run = (cwd: string, command: string, ...args: string[]) =>
  runProgram({ command, args, cwd, env: usersEnv });

const install = (cwd: string, ...args: string[]) =>
  run(cwd, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...args);

export async function pack() {
  const folder = await scratchDir();
  await run(CHECKOUT, 'npm', 'pack', '--pack-destination', folder);
  return join(folder, (await readdir(folder))[0]!);
}

/** The URL of a repository with the files as they are now, committed or not, and nothing built. */
export async function gitUrl() {
  const folder = await scratchDir();
  const filter = (path: string) => !['.git', 'node_modules', 'dist'].includes(basename(path));
  await cp(CHECKOUT, folder, { recursive: true, filter });
  const git = (...args: string[]) =>
    run(folder, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args);
  await git('init');
  await git('add', '.');
  await git('commit', '--no-gpg-sign', '--no-verify', '-m', 'All');
  return `git+file://${folder}`;
}

export interface Installation {
  /** The `shootkeeper` command. */
  command: string;
  folder: string;
}

export async function asDependency(source: string): Promise<Installation> {
  const folder = join(await scratchDir(), 'my platform');
  await mkdir(folder);
  await writeFile(join(folder, 'package.json'), '{ "type": "module", "private": true }');
  await install(folder, source);
  return { folder, command: join(folder, 'node_modules/.bin/shootkeeper') };
}

export async function globally(source: string): Promise<Installation> {
  const folder = await scratchDir();
  await install(folder, '--global', '--prefix', folder, source);
  return { folder, command: join(folder, 'bin/shootkeeper') };
}
