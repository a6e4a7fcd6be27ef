import { EXPIRATION_ANNOTATION } from '../model/running-facts.js';
import { OPERATION_ANNOTATION } from '../model/shoot.js';
import type { Path } from './paths.js';

/** Labels and annotations that Gardener sets by itself. A copy of them describes another Shoot, or an earlier time. */
const KEPT = {
  labels: [
    /^shoot\.gardener\.cloud\/(status|self-hosted)$/,
    /^([^/]+\.)?extensions\.gardener\.cloud\//,
    /^(name\.)?seed\.gardener\.cloud\//,
  ],
  annotations: [
    /^gardener\.cloud\/created-by$/,
    /^shoot\.gardener\.cloud\/cleanup-kubernetes-resources-start-time$/,
    /^maintenance\.shoot\.gardener\.cloud\/needs-retry-operation$/,
  ],
};

const MAINTENANCE_OPERATION = 'maintenance.gardener.cloud/operation';
/** Annotations that ask Gardener for something, and that it removes or rewrites afterwards. */
const REQUESTS = [OPERATION_ANNOTATION, MAINTENANCE_OPERATION, 'shoot.gardener.cloud/tasks', EXPIRATION_ANNOTATION];

export function isGardenerKey(key: string): boolean {
  return /^([^/]+\.)?gardener\.cloud\//.test(key);
}

export function isKeptByGardener([part, key]: Path): boolean {
  if ((part !== 'labels' && part !== 'annotations') || typeof key !== 'string') return false;
  return KEPT[part].some((pattern) => pattern.test(key));
}

/** Such an annotation is written each time that it is asked for, and is then no longer wanted. */
export function isRequestToGardener([part, key]: Path): boolean {
  return part === 'annotations' && typeof key === 'string' && REQUESTS.includes(key);
}

export function isGardenersOwn(path: Path): boolean {
  return isKeptByGardener(path) || isRequestToGardener(path);
}

/** What a create leaves out. An exported Shoot has these keys, and its expiration time would delete the copy. */
export function isOfAnotherShoot(path: Path): boolean {
  return isGardenersOwn(path) && path[1] !== MAINTENANCE_OPERATION;
}

type Metadata = Partial<Record<'labels' | 'annotations', Record<string, unknown>>>;

/** The paths of the labels and annotations that pass `test`. */
export function keysWhere(metadata: Metadata, test: (path: Path) => boolean): Path[] {
  return (['labels', 'annotations'] as const)
    .flatMap((part) => Object.keys(metadata[part] ?? {}).map((key): Path => [part, key]))
    .filter(test);
}

/** A part that loses no key stays the same object, so that the store does not write it again. */
export function withoutKeys<T extends Metadata>(metadata: T, test: (path: Path) => boolean): T {
  const result = { ...metadata };
  for (const part of new Set(keysWhere(metadata, test).map(([root]) => root as keyof Metadata))) {
    const entries = Object.entries(metadata[part] ?? {}).filter(([key]) => !test([part, key]));
    Object.assign(result, { [part]: Object.fromEntries(entries) });
  }
  return result;
}
