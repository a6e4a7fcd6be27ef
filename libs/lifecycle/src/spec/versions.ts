import semver, { type SemVer } from 'semver';
import type { Json } from '../model/json.js';
import { formatPath, type Path } from './paths.js';

const VERSION = /^v?\d+(\.\d+){0,2}([-+].*)?$/;
const SHORT_VERSION = /^v?\d+(\.\d+)?$/;

/** Reads `1.33` or `1.33.2-rc1`, without its suffix. An image's version may have leading zeros. */
export function parseVersion(version: Json | undefined): SemVer | null {
  return typeof version === 'string' && VERSION.test(version) ? semver.coerce(version, { loose: true }) : null;
}

export function isAtLeast(actual: Json | undefined, wanted: Json | undefined): boolean {
  const [have, want] = [parseVersion(actual), parseVersion(wanted)];
  return have !== null && want !== null && semver.gte(have, want);
}

/** Whether `wanted` is `actual`, or a short form of it, as `1.33` is of `1.33.2`. */
export function standsFor(wanted: Json | undefined, actual: Json | undefined): boolean {
  if (wanted === actual) return true;
  const have = parseVersion(actual);
  const isShort = typeof wanted === 'string' && SHORT_VERSION.test(wanted);
  return isShort && have !== null && semver.satisfies(have, wanted, { loose: true });
}

export function isAbove(actual: Json | undefined, wanted: Json | undefined): boolean {
  return !standsFor(wanted, actual) && isAtLeast(actual, wanted) && !isAtLeast(wanted, actual);
}

export function isKubernetesVersion(path: Path): boolean {
  return /^spec\.(provider\.workers\[.*\]\.)?kubernetes\.version$/.test(formatPath(path));
}

function isImageVersion(path: Path): boolean {
  return /^spec\.provider\.workers\[.*\]\.machine\.image\.version$/.test(formatPath(path));
}

export function isVersion(path: Path): boolean {
  return isKubernetesVersion(path) || isImageVersion(path);
}
