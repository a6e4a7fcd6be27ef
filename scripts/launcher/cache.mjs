import { mkdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { SetupError } from './run.mjs';

const ADVICE = 'Set SHOOTKEEPER_CACHE_DIR to another folder.';

/** The folder for installed programs. It is made if need be, and nobody else can have put a program in it. */
export function openCache() {
  const candidates = cacheCandidates();
  const made = candidates.find(tryToMake);
  if (!made) throw new SetupError(`Cannot create ${candidates.join(' or ')}. ${ADVICE}`);

  const cache = realpathSync(made);
  const { uid, mode } = statSync(cache);
  if (uid !== process.getuid() || mode & 0o022) {
    throw new SetupError(`Will not run programs from ${cache}: another user owns it or may write to it. ${ADVICE}`);
  }
  const closed = process.getuid() === 0 && firstClosedFolder(cache);
  if (closed) {
    throw new SetupError(`PostgreSQL cannot run as root, and no other user may enter ${closed}. ${ADVICE}`);
  }
  return cache;
}

function cacheCandidates() {
  const { SHOOTKEEPER_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  if (SHOOTKEEPER_CACHE_DIR) return [resolve(SHOOTKEEPER_CACHE_DIR)];
  // Root's home is closed to the user that PostgreSQL runs as.
  const parent = process.getuid() === 0 ? '/var/cache' : XDG_CACHE_HOME || join(homedir(), '.cache');
  return [join(parent, 'shootkeeper'), `/tmp/shootkeeper-cache-${process.getuid()}`];
}

function tryToMake(folder) {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o755 });
    return true;
  } catch {
    return false;
  }
}

function firstClosedFolder(folder) {
  if (!(statSync(folder).mode & 0o001)) return folder;
  return folder === dirname(folder) ? undefined : firstClosedFolder(dirname(folder));
}
