import { isDeepStrictEqual } from 'node:util';
import { cronOf } from '../gardenlet/schedules.js';
import { compareVersions, minorOf } from '../setup/cloud-profile.js';
import { workersOf, type ShootSpec } from '../shoot.js';
import type { Problem } from './refusals.js';

const DNS_LABEL = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/;
const PURPOSES = ['evaluation', 'testing', 'development', 'production'];
const REQUIRED = 'Required value';
const IMMUTABLE = ['region', 'provider.type', 'networking.type', 'schedulerName'];
const IMMUTABLE_ONCE_SET = [
  'networking.pods',
  'networking.services',
  'dns.domain',
  'controlPlane.highAvailability.failureTolerance.type',
];
const NEEDS_WORKERS = [
  'credentialsBindingName',
  'secretBindingName',
  'networking.type',
  'networking.pods',
  'networking.nodes',
  'networking.providerConfig',
];

export function* nameProblems(name: string, project: string): Generator<Problem> {
  if (!DNS_LABEL.test(name)) yield ['metadata.name', `Invalid value: "${name}": must be a lowercase DNS label`];
  if (name.includes('--')) yield ['metadata.name', `Invalid value: "${name}": must not have two hyphens in a row`];
  if (name.length + project.length > 21) {
    yield ['name', `Too long: "${name}" and the project's name "${project}" exceed 21 characters together`];
  }
}

export function* specProblems(spec: ShootSpec): Generator<Problem> {
  for (const path of ['region', 'provider.type']) if (!valueAt(spec, path)) yield [`spec.${path}`, REQUIRED];
  if (!PURPOSES.includes(spec.purpose ?? '')) {
    yield ['spec.purpose', `Unsupported value: "${spec.purpose}": supported values: ${PURPOSES.join(', ')}`];
  }
  for (const retired of ['cloudProfileName', 'secretBindingName']) {
    if (spec[retired] && minorOf(spec.kubernetes?.version) >= 34) {
      yield [`spec.${retired}`, 'Forbidden: not available from Kubernetes 1.34 on'];
    }
  }
  yield* scheduleProblems(spec);
  yield* workersOf(spec).length > 0 ? workerProblems(spec) : workerlessProblems(spec);
}

function* workerlessProblems(spec: ShootSpec): Generator<Problem> {
  for (const path of NEEDS_WORKERS) {
    if (valueAt(spec, path) !== undefined) yield [`spec.${path}`, 'Forbidden: not allowed in a workerless Shoot'];
  }
}

export function* specChangeProblems(spec: ShootSpec, old: ShootSpec): Generator<Problem> {
  for (const path of [...IMMUTABLE, ...IMMUTABLE_ONCE_SET.filter((each) => valueAt(old, each) !== undefined)]) {
    const value = valueAt(spec, path);
    if (isDeepStrictEqual(value, valueAt(old, path))) continue;
    yield [`spec.${path}`, `Invalid value: ${JSON.stringify(value ?? null)}: field is immutable`];
  }
  if (workersOf(spec).length > 0 !== workersOf(old).length > 0) {
    yield ['spec.provider.workers', 'Forbidden: cannot switch between a workerless Shoot and one with workers'];
  }
  if (old.credentialsBindingName && !spec.credentialsBindingName) {
    yield ['spec.credentialsBindingName', 'Forbidden: cannot be unset'];
  }
  if (spec.secretBindingName && spec.secretBindingName !== old.secretBindingName) {
    yield ['spec.secretBindingName', 'Invalid value: field is immutable'];
  }
  const [from = '', to = ''] = [old.kubernetes?.version, spec.kubernetes?.version];
  if (compareVersions(to, from) < 0) yield ['spec.kubernetes.version', 'Forbidden: a downgrade is not supported'];
  if (minorOf(to) > minorOf(from) + 1) yield ['spec.kubernetes.version', 'Forbidden: cannot skip a minor version'];
}

function* workerProblems(spec: ShootSpec): Generator<Problem> {
  if (!spec.credentialsBindingName === !spec.secretBindingName) {
    yield ['spec.credentialsBindingName', `${REQUIRED}: set exactly one of it and secretBindingName`];
  }
  if (!spec.networking?.type) yield ['spec.networking.type', REQUIRED];
  const pools = workersOf(spec);
  for (const [index, { name = '', machine, minimum = 0, maximum = 0 }] of pools.entries()) {
    const at = `spec.provider.workers[${index}]`;
    if (!DNS_LABEL.test(name) || name.length > 15) {
      yield [`${at}.name`, `Invalid value: "${name}": must be a DNS label of at most 15 characters`];
    }
    if (pools.findIndex((pool) => pool.name === name) < index) yield [`${at}.name`, `Duplicate value: "${name}"`];
    if (!machine?.type) yield [`${at}.machine.type`, REQUIRED];
    if (minimum < 0) yield [`${at}.minimum`, 'Invalid value: must not be negative'];
    if (maximum < minimum) yield [`${at}.maximum`, 'Forbidden: must not be less than the minimum'];
  }
  const systemPools = pools.filter((pool) => pool.systemComponents?.allow && pool.maximum);
  if (systemPools.length === 0) {
    yield ['spec.provider.workers', 'Forbidden: one pool must allow system components and have a maximum above 0'];
  }
  for (const [zones, group] of Map.groupBy(systemPools, (pool) => pool.zones?.toSorted().join(', '))) {
    if (group.some((pool) => (pool.maximum ?? 0) >= (pool.zones?.length ?? 0))) continue;
    yield ['spec.provider.workers', `Forbidden: a pool in ${zones} needs a maximum of at least one node per zone`];
  }
}

function* scheduleProblems(spec: ShootSpec): Generator<Problem> {
  for (const [index, { start, end, location }] of (spec.hibernation?.schedules ?? []).entries()) {
    const at = `spec.hibernation.schedules[${index}]`;
    if (start === undefined && end === undefined) yield [at, `${REQUIRED}: start or end`];
    for (const pattern of [start, end]) {
      try {
        if (pattern !== undefined) cronOf(pattern, location).nextRun();
      } catch {
        yield [at, `Invalid value: "${pattern}" in ${location ?? 'UTC'}: not a cron schedule in a known time zone`];
      }
    }
  }
}

function valueAt(spec: ShootSpec, path: string): unknown {
  return path.split('.').reduce<unknown>((value, key) => (value as Record<string, unknown> | undefined)?.[key], spec);
}
