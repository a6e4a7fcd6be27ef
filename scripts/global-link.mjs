import { copyFileSync, existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { step } from './launcher/run.mjs';

// `npm install --global GIT_URL` runs a second npm in its temporary clone, which inherits --global. That one replaces
// the package's folder, dependencies and all, with a link to the clone. The clone is then removed, and npm reports
// success. These two steps put back a real folder for npm to unpack the package into.

/** Gives the package's folder, now empty, if it was such a link. */
export function removeLinkToClone(root, globalPrefix) {
  const folder = join(globalPrefix, 'lib', 'node_modules', 'shootkeeper');
  if (!basename(root).startsWith('git-clone') || !existsSync(folder) || realpathSync(folder) !== root) return undefined;
  unlinkSync(folder);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Call it after the build: until then npm may still be unpacking dependencies there. */
export async function restoreDependencies(root, folder) {
  for (const file of ['package.json', 'package-lock.json']) copyFileSync(join(root, file), join(folder, file));
  const args = ['ci', '--ignore-scripts', '--omit=dev', '--omit=optional', '--no-audit', '--no-fund'];
  await step('Installing dependencies', 'npm', args, { cwd: folder });
}
