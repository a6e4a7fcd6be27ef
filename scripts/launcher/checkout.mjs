import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withLock } from './lock.mjs';
import { step } from './run.mjs';

const SOURCE_FOLDERS = ['apps', 'libs', 'prisma', 'scripts'];
const NOT_SOURCE = /^(node_modules|generated|dist)$|\.spec\.tsx?$/;

/** Installs the npm packages and builds, each only if it is out of date. */
export function prepareCheckout(root) {
  return withLock(realpathSync(root), async () => {
    if (!packagesMatchLock(root)) {
      const args = ['ci', '--ignore-scripts', '--include=dev', '--include=optional', '--no-audit', '--no-fund'];
      await step('Installing npm packages', 'npm', args, { cwd: root });
    }
    const stamp = join(root, 'dist', '.built-from');
    const fingerprint = sourceFingerprint(root);
    if (existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint) return;
    rmSync(stamp, { force: true });
    await step('Building', 'npm', ['run', '--silent', 'build'], { cwd: root });
    writeFileSync(stamp, fingerprint);
  });
}

/** npm writes node_modules/.package-lock.json last, so an interrupted install has none. */
function packagesMatchLock(root) {
  const installed = packagesIn(join(root, 'node_modules', '.package-lock.json'));
  const locked = packagesIn(join(root, 'package-lock.json'));
  if (!installed || !locked) return false;
  return Object.entries(locked).every(
    ([path, { version, optional }]) =>
      path === '' || (path in installed ? installed[path].version === version : optional),
  );
}

function packagesIn(lockFile) {
  try {
    return JSON.parse(readFileSync(lockFile, 'utf8')).packages;
  } catch {
    return undefined;
  }
}

function sourceFingerprint(root) {
  const hash = createHash('sha256');
  const visit = (path) => {
    const stats = lstatSync(path);
    if (!stats.isDirectory()) return hash.update(`${path} ${stats.size} ${stats.mtimeMs}\n`);
    for (const name of readdirSync(path).sort()) if (!NOT_SOURCE.test(name)) visit(join(path, name));
  };
  const inputs = readdirSync(root).filter((name) => SOURCE_FOLDERS.includes(name) || /\.(json|js)$/.test(name));
  for (const name of inputs.sort()) visit(join(root, name));
  return hash.digest('hex');
}
