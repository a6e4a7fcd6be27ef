import type { JsonObject } from './json.js';

/** The parts of Gardener's Shoot that the rules read. */
export interface Shoot {
  metadata: ShootMetadata;
  spec: JsonObject;
  status?: ShootStatus;
}

export interface ShootMetadata {
  name: string;
  namespace: string;
  uid: string;
  resourceVersion: string;
  generation: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  deletionGracePeriodSeconds?: number;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
}

export interface ShootStatus {
  observedGeneration?: number;
  lastOperation?: LastOperation;
  lastErrors?: LastError[];
  retryCycleStartTime?: string;
  hibernated?: boolean;
  technicalID?: string;
  uid?: string;
  seedName?: string;
  conditions?: ShootCondition[];
  constraints?: ShootCondition[];
  credentials?: { rotation?: JsonObject };
  advertisedAddresses?: { name: string; url: string }[];
}

export interface LastOperation {
  type?: string;
  state: string;
  progress?: number;
  description?: string;
  lastUpdateTime?: string;
}

export interface LastError {
  description: string;
  taskID?: string;
  codes?: string[];
  lastUpdateTime?: string;
}

export interface ShootCondition {
  type: string;
  status: string;
  message?: string;
}

export interface ShootRef {
  namespace: string;
  name: string;
}

/** The error codes for which Gardener accepts a force deletion. */
export const FORCE_CODES = [
  'ERR_CLEANUP_CLUSTER_RESOURCES',
  'ERR_CONFIGURATION_PROBLEM',
  'ERR_INFRA_DEPENDENCIES',
  'ERR_INFRA_UNAUTHENTICATED',
  'ERR_INFRA_UNAUTHORIZED',
] as const;
export type ForceCode = (typeof FORCE_CODES)[number];

export const GARDENER_FINALIZER = 'gardener';
export const DELETION_CONFIRMATION = 'confirmation.gardener.cloud/deletion';
export const FORCE_CONFIRMATION = 'confirmation.gardener.cloud/force-deletion';
export const OPERATION_ANNOTATION = 'gardener.cloud/operation';

/** Gardener reads a flag as Go parses a boolean. */
export function isTrueish(value: string | undefined): boolean {
  return value !== undefined && ['true', 'True', 'TRUE', 't', 'T', '1'].includes(value);
}

export function annotationOf(shoot: Shoot, key: string): string | undefined {
  return shoot.metadata.annotations?.[key];
}

export function finalizersOf(shoot: Shoot): string[] {
  return shoot.metadata.finalizers ?? [];
}

export function errorsOf(shoot: Shoot): LastError[] {
  return shoot.status?.lastErrors ?? [];
}

export function isBeingDeleted(shoot: Shoot): boolean {
  return shoot.metadata.deletionTimestamp !== undefined;
}

/** Gardener has finished deleting the Shoot, or never started on it. */
export function isGardenerDone(shoot: Shoot): boolean {
  return isBeingDeleted(shoot) && !finalizersOf(shoot).includes(GARDENER_FINALIZER);
}

/** A deletion wakes the control plane, though the status goes on saying hibernated. */
export function isApiServerAsleep(shoot: Shoot): boolean {
  return Boolean(shoot.status?.hibernated) && !isBeingDeleted(shoot);
}

export function isForced(shoot: Shoot): boolean {
  return isTrueish(annotationOf(shoot, FORCE_CONFIRMATION));
}

/** Whether `status` speaks of the Shoot as it is now, rather than of an earlier generation. */
export function statusIsCurrent(shoot: Shoot): boolean {
  return shoot.status?.observedGeneration === shoot.metadata.generation;
}

export function hasSucceeded(shoot: Shoot): boolean {
  return statusIsCurrent(shoot) && shoot.status?.lastOperation?.state === 'Succeeded';
}

/** `Failed` means that Gardener will not try again by itself; `Error` means that it will. */
export function hasGivenUp(shoot: Shoot): boolean {
  return statusIsCurrent(shoot) && shoot.status?.lastOperation?.state === 'Failed';
}

/** Gardener's controller manager retries a failure on a rate limit, after 10 to 15 minutes. */
export function hasFinallyFailed(shoot: Shoot): boolean {
  return hasGivenUp(shoot) && !errorsOf(shoot).some(({ codes }) => codes?.includes('ERR_INFRA_RATE_LIMITS_EXCEEDED'));
}

/** Resource versions of one kind in one garden are increasing decimal numbers. */
export function isOlderVersion(version: string, than: string): boolean {
  return version.length === than.length ? version < than : version.length < than.length;
}

/** Nothing keeps the Shoot any more. Only a watch event or a read proves that it is gone. */
export function isLetGo(shoot: Shoot): boolean {
  return isBeingDeleted(shoot) && finalizersOf(shoot).length === 0;
}
