import type { Json } from '../model/json.js';
import { formatPath, type Path } from './paths.js';

/** The numbers of a version such as `1.33` or `1.33.2-rc1`, or null for anything else. */
export function versionParts(version: Json | undefined): number[] | null {
  const match = typeof version === 'string' ? /^v?(\d+(?:\.\d+){0,2})(?:[-+].*)?$/.exec(version) : null;
  return match?.[1]?.split('.').map(Number) ?? null;
}

/** Negative if `actual` is below `wanted`. It is 0 for any `actual` that a short `wanted` could stand for. */
export function compareVersions(actual: number[], wanted: number[]): number {
  return wanted.map((part, i) => (actual[i] ?? 0) - part).find((difference) => difference !== 0) ?? 0;
}

export function isAtLeast(actual: Json | undefined, wanted: Json | undefined): boolean {
  const [actualParts, wantedParts] = [versionParts(actual), versionParts(wanted)];
  return actualParts !== null && wantedParts !== null && compareVersions(actualParts, wantedParts) >= 0;
}

export function isKubernetesVersion(path: Path): boolean {
  return /^spec\.(provider\.workers\[.*\]\.)?kubernetes\.version$/.test(formatPath(path));
}

export function isImageVersion(path: Path): boolean {
  return /^spec\.provider\.workers\[.*\]\.machine\.image\.version$/.test(formatPath(path));
}
