import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runProgram } from '../../apps/devstack/src/programs/index.js';
import { openCache } from '../../scripts/launcher/cache.mjs';
import { withLock } from '../../scripts/launcher/lock.mjs';
import { CHECKOUT, usersEnv } from '../package/install.js';

/** A shallow clone, or a copy without git, lacks it. */
export const hasCommit = (commit: string) =>
  spawnSync('git', ['cat-file', '-e', `${commit}^{commit}`], { cwd: CHECKOUT }).status === 0;

/** Builds a commit with its own lock file, once, in the launcher's cache. Gives the path of its command. */
export async function buildRelease(commit: string): Promise<string> {
  const folder = join(openCache(), `release-${commit.slice(0, 12)}`);
  const stamp = join(folder, '.built');
  const npm = (...args: string[]) =>
    runProgram({ command: 'npm', args: ['--prefix', folder, ...args], cwd: folder, env: usersEnv });
  await withLock(folder, async () => {
    if (existsSync(stamp)) return;
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    const archive = execFileSync('git', ['archive', commit], { cwd: CHECKOUT, maxBuffer: Infinity });
    execFileSync('tar', ['-x', '-C', folder], { input: archive });
    await npm(
      'ci',
      '--ignore-scripts',
      '--include=dev',
      '--include=optional',
      '--prefer-offline',
      '--no-audit',
      '--no-fund',
    );
    await npm('run', 'build');
    writeFileSync(stamp, '');
  });
  return join(folder, 'bin', 'shootkeeper.mjs');
}
