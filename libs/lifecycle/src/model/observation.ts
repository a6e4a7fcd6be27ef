import { fieldOf, type Json, type JsonObject, objectsIn } from './json.js';
import { EXPIRATION_ANNOTATION, poolsIn, rotationsOf, summarizePools, textOf } from './running-facts.js';
import { errorsOf, FORCE_CONFIRMATION, OPERATION_ANNOTATION, type Shoot } from './shoot.js';

const SUMMARIZED_ANNOTATIONS = [FORCE_CONFIRMATION, OPERATION_ANNOTATION, EXPIRATION_ANNOTATION];

/** What is known of the Shoot under a cluster's name. */
export type ObservedShoot =
  /** `fresh`: the garden gave it during this pass, rather than the watch's cache. */
  | { kind: 'present'; shoot: Shoot; fresh: boolean }
  /** The garden said so. `last` is the Shoot as the watch saw it go. */
  | { kind: 'absent'; last?: Shoot }
  /** Not in the cache, which proves nothing. */
  | { kind: 'unknown' };

export interface ShootFacts {
  provider: string | null;
  region: string | null;
  credentialsBinding: string | null;
  kubernetesVersion: string | null;
  technicalId: string | null;
  apiServerUrl: string | null;
  healthy: boolean | null;
}

export function factsOf({ spec, status }: Pick<Shoot, 'spec' | 'status'>): ShootFacts {
  const addresses = status?.advertisedAddresses ?? [];
  const conditions = status?.conditions ?? [];
  return {
    provider: textOf(fieldOf(spec.provider, 'type')),
    region: textOf(spec.region),
    credentialsBinding: textOf(spec.credentialsBindingName) ?? textOf(spec.secretBindingName),
    kubernetesVersion: textOf(fieldOf(spec.kubernetes, 'version')),
    technicalId: status?.technicalID ?? null,
    apiServerUrl: (addresses.find(({ name }) => name === 'external') ?? addresses[0])?.url ?? null,
    healthy:
      conditions.length > 0 ? conditions.every(({ status }) => status === 'True' || status === 'Progressing') : null,
  };
}

export function wantsHibernation(shoot: Pick<Shoot, 'spec'>): boolean {
  return fieldOf(shoot.spec.hibernation, 'enabled') === true;
}

/** Whether this `spec.hibernation` keeps a cluster hibernated, with no schedule to wake it. */
export function staysAsleep(hibernation: Json | undefined): boolean {
  return fieldOf(hibernation, 'enabled') === true && objectsIn(fieldOf(hibernation, 'schedules')).length === 0;
}

export function hasWorkers(shoot: Pick<Shoot, 'spec'>): boolean {
  return poolsIn(shoot.spec).length > 0;
}

/** The operation's type stays `Create` until its first success. */
export function hasComeUp(shoot: Shoot | null): boolean {
  const operation = shoot?.status?.lastOperation;
  return Boolean(operation?.type) && (operation?.type !== 'Create' || operation.state === 'Succeeded');
}

export function errorCodesOf(shoot: Shoot): string[] {
  return [...new Set(errorsOf(shoot).flatMap((error) => error.codes ?? []))];
}

/** The Shoot without its bulk. The rules that answer requests run on this, so they need no garden. */
export function summarize(shoot: Shoot): Shoot {
  const { name, namespace, uid, resourceVersion, generation, deletionTimestamp, finalizers } = shoot.metadata;
  const { observedGeneration, lastOperation, lastErrors, retryCycleStartTime, hibernated, technicalID } =
    shoot.status ?? {};
  const facts = factsOf(shoot);
  const annotations = Object.entries(shoot.metadata.annotations ?? {});
  const { cloudProfile, cloudProfileName } = shoot.spec;
  return {
    metadata: {
      ...{ name, namespace, uid, resourceVersion, generation, deletionTimestamp, finalizers },
      annotations: Object.fromEntries(annotations.filter(([key]) => SUMMARIZED_ANNOTATIONS.includes(key))),
    },
    spec: {
      cloudProfile: cloudProfile ?? { name: cloudProfileName ?? null },
      provider: { type: facts.provider, workers: summarizePools(shoot) },
      region: facts.region,
      credentialsBindingName: facts.credentialsBinding,
      kubernetes: { version: facts.kubernetesVersion },
      hibernation: { enabled: wantsHibernation(shoot) },
    },
    status: {
      ...{ observedGeneration, lastOperation, lastErrors, retryCycleStartTime, hibernated, technicalID },
      credentials: { rotation: rotationsOf(shoot) },
      advertisedAddresses: facts.apiServerUrl === null ? [] : [{ name: 'external', url: facts.apiServerUrl }],
      conditions: shoot.status?.conditions?.map(({ type, status }) => ({ type, status })),
    },
  };
}

/** Everything about a Shoot that can change a decision. A watch event that changes none of it needs no pass. */
export function watchedFields(shoot: Shoot): unknown[] {
  const { uid, generation, deletionTimestamp, finalizers, labels, annotations } = shoot.metadata;
  const { lastOperation, lastErrors, observedGeneration, retryCycleStartTime, hibernated } = shoot.status ?? {};
  // Every Shoot is reconciled hourly, in dozens of small steps that nobody is waiting for.
  const routine = lastOperation?.type === 'Reconcile' && lastOperation.state === 'Processing';
  const operation = routine ? Math.floor((lastOperation.progress ?? 0) / 25) : lastOperation;
  return [
    [uid, generation, deletionTimestamp, finalizers, labels, annotations, shoot.spec],
    [operation, lastErrors, observedGeneration, retryCycleStartTime, hibernated, factsOf(shoot), rotationsOf(shoot)],
  ];
}

/** What a transition keeps of the Shoot that caused it. */
export function evidenceOf(shoot: Shoot): JsonObject {
  const { uid, resourceVersion, generation, finalizers = [] } = shoot.metadata;
  return {
    uid,
    resourceVersion,
    generation,
    finalizers,
    codes: errorCodesOf(shoot),
    lastOperation: shoot.status?.lastOperation ? { ...shoot.status.lastOperation } : null,
    lastErrors: errorsOf(shoot).map((error) => ({ ...error })),
  };
}

/** Gardener's own words for why a Shoot is not getting on. */
export function complaintOf(shoot: Shoot): string {
  const descriptions = errorsOf(shoot).map((error) => error.description);
  return descriptions.join('; ') || shoot.status?.lastOperation?.description || 'Gardener has not started on it';
}
