import { isDeepStrictEqual } from 'node:util';
import { CREATED_BY, SEED_LABEL_PREFIX, TASKS_ANNOTATION, workersOf, type Shoot, type ShootSpec } from './shoot.js';

const DEPLOYMENT_TASKS = 'deployInfrastructure,deployDNSRecordInternal,deployDNSRecordExternal,deployDNSRecordIngress';
const EXTENSION_LABEL = '.extensions.gardener.cloud/';

/** Sets, in place, the labels and annotations that Gardener's API server keeps on a Shoot whatever a client sends. */
export function keepOwnMarks(shoot: Shoot, old: Shoot | undefined, user: string): void {
  const { metadata, spec } = shoot;
  const others = Object.entries(metadata.labels ?? {}).filter(
    ([key]) => !key.includes(EXTENSION_LABEL) && !key.startsWith(SEED_LABEL_PREFIX),
  );
  metadata.labels = { ...Object.fromEntries(others), ...derivedLabels(spec) };

  const annotations = (metadata.annotations ??= {});
  if (!old) annotations[CREATED_BY] = user;
  const wakes = old?.spec.hibernation?.enabled && !spec.hibernation?.enabled;
  if (!old || wakes || !isDeepStrictEqual(spec.dns, old.spec.dns)) annotations[TASKS_ANNOTATION] = DEPLOYMENT_TASKS;
}

/** The labels that name a Shoot's seed and each extension that it needs. */
export function derivedLabels(spec: ShootSpec): Record<string, string> {
  const needed = [
    ['provider', spec.provider?.type],
    ['networking', spec.networking?.type],
    ...workersOf(spec).map(({ machine }) => ['operatingsystemconfig', machine?.image?.name]),
    ...(spec.dns?.providers ?? []).map(({ type }) => ['dnsrecord', type]),
    ...(spec.extensions ?? []).map(({ type }) => ['extensions', type]),
  ];
  const keys = needed.filter(([, type]) => type).map(([kind, type]) => `${kind}${EXTENSION_LABEL}${type}`);
  if (spec.seedName) keys.push(`${SEED_LABEL_PREFIX}${spec.seedName}`);
  return Object.fromEntries(keys.map((key) => [key, 'true']));
}
