import type { JsonObject } from './json.js';
import type { ObservedShoot } from './observation.js';
import type { Shoot } from './shoot.js';

export const STEPS = [
  'read',
  'create',
  'mark',
  'finalizer',
  'edit',
  'power',
  'retry',
  'undo',
  'inventory',
  'retire',
  'confirm',
  'delete',
  'grace',
  'force',
  'removeFinalizer',
  'release',
  'fence',
] as const;
export type Step = (typeof STEPS)[number];

/** `evicted` names the annotations that the patch removes only to make room. */
export type PatchRequest = { verb: 'patch'; patch: JsonObject; evicted?: string[] };

/** One request to the garden, spelled out in full: whoever carries it out decides nothing. */
export type Request =
  | { verb: 'read' }
  | { verb: 'takeInventory' }
  | { verb: 'create'; manifest: JsonObject }
  | PatchRequest
  | { verb: 'apply'; manifest: JsonObject; fieldManager: string; force: boolean }
  | { verb: 'delete'; uid: string; resourceVersion: string; gracePeriodSeconds?: number };

export type GardenRequest = Request & { step: Step };

export type Outcome =
  /** `observed` is what the reply showed, and `warnings` are its `Warning` headers. */
  | { kind: 'done'; observed: ObservedShoot; warnings?: string[] }
  /** Not applied, because the Shoot is not as we thought: changed, gone, or already there. */
  | { kind: 'conflict'; message: string }
  | {
      kind: 'unavailable' | 'forbidden' | 'invalid';
      message: string;
      status?: number;
      mayHaveLanded: boolean;
      retryAfterSeconds?: number;
    };

export interface Exchange {
  action: GardenRequest;
  outcome: Outcome;
}

/** What is known of the Shoot after an attempt. */
export function observedAfter({ outcome }: Exchange, before: ObservedShoot): ObservedShoot {
  if (outcome.kind === 'done') return outcome.observed;
  if (outcome.kind === 'conflict') return { kind: 'unknown' };
  return before.kind === 'present' ? { ...before, fresh: false } : before;
}

interface Fields {
  labels?: Record<string, string | null>;
  annotations?: Record<string, string | null>;
  finalizers?: string[];
  spec?: JsonObject;
}

/** A merge patch that the garden applies only to this very Shoot, exactly as it was judged. */
export function boundPatch(step: Step, shoot: Shoot, { spec, ...metadata }: Fields): PatchRequest & { step: Step } {
  const { uid, resourceVersion } = shoot.metadata;
  return { step, verb: 'patch', patch: { metadata: { uid, resourceVersion, ...metadata }, ...(spec && { spec }) } };
}

export const READ: GardenRequest = { step: 'read', verb: 'read' };
export const SHOOT_TYPE = { apiVersion: 'core.gardener.cloud/v1beta1', kind: 'Shoot' };
