import type { Attention } from './attention.js';
import type { Deletion } from './deletion.js';
import type { Json, JsonObject, Path } from './json.js';
import type { Step } from './garden-request.js';
import type { Terms } from './plan.js';
import type { Shoot } from './shoot.js';
import type { Time } from './time.js';

export const STATES = [
  'pending',
  'provisioning',
  'ready',
  'updating',
  'failed',
  'hibernating',
  'hibernated',
  'waking',
  'retiring',
  'retained',
  'deleting',
  'force_deleting',
  'deleted',
  'released',
] as const;
export type State = (typeof STATES)[number];

export const SHOOTKEEPER = 'shootkeeper';
/** The actor of whatever was done to a Shoot from outside. */
export const GARDEN = 'garden';

/** What the caller asked the Shoot to be. */
export type Desired = { spec: JsonObject; labels: Record<string, string>; annotations: Record<string, string> };

export interface Cluster extends Desired {
  id: string;
  name: string;
  namespace: string;
  tenant: string;
  origin: 'created' | 'adopted';
  state: State;
  plan: string | null;
  /** The revision of the plan that the cluster was created from, or was last updated to. */
  planRevision: number | null;
  terms: Terms;
  policy: string;
  externalId: string | null;
  deletionProtection: boolean;
  expiresAt: Time | null;
  createdAt: Time;
  updatedAt: Time;
  /** When it was first deleted or released, which freed its name. */
  closedAt: Time | null;
  /** The last observation, cut down by `summarize`. Its uid is what makes a Shoot ours. */
  shoot: Shoot | null;
  /** When a Kubernetes version or an image that the Shoot runs expires. A worker reads it from the cloud profile. */
  versionExpiresAt: Time | null;
  operation: Operation | null;
  deletion: Deletion | null;
  /** Stops every unsent step of the deletion under way or, after a tenant's restore, of the next one. */
  hold: boolean;
  attention: Attention | null;
  /** When a hold or pause was last lifted. A last retry from before then is too old to justify force. */
  brakedAt: Time | null;
  work: Work;
  /** When the next pass is due, if nothing else happens first. */
  dueAt: Time | null;
}

export type OperationType = 'provision' | 'update' | 'hibernate' | 'wake' | 'deprovision' | 'restore';
export type OperationError = { code: string; message: string; codes: string[] };

export interface Operation {
  id: string;
  clusterId: string;
  type: OperationType;
  status: 'pending' | 'running' | 'succeeded' | 'failed' | 'superseded';
  /** The highest progress so far. */
  progress: number;
  progressedAt: Time;
  error: OperationError | null;
  requestedBy: string;
  createdAt: Time;
  finishedAt: Time | null;
}

/** A write that was committed to, and may be on its way to the garden for as long as the Shoot has this version. */
export type Intent = { step: Step; resourceVersion: string };

/** A step that the garden has not let through. */
export type StepFailure = {
  kind: 'unavailable' | 'forbidden' | 'invalid';
  message: string;
  since: Time;
  attempts: number;
  retryAt: Time;
  /** The garden answered 500, as it does for some refusals too. */
  isServerError?: boolean;
  /** A refusal that is not expected to pass by itself. */
  lasting: boolean;
};

/** The writes of one step that the garden has answered, and that are needed again all the same. */
export type Repeat = {
  count: number;
  at: Time;
  sent: string;
  /** The garden's words for a conflict, or null if it accepted the write. */
  conflict: string | null;
  /** The write did take effect, so a repeat means that something undid it. */
  tookEffect: boolean;
};

export type Difference = { path: Path; wanted?: Json; actual?: Json };

/** Something that was accepted, but may not do what was meant. The path is empty if it names no field. */
export type Warning = { path: string; message: string };

/** Requested changes that are not known to be on the Shoot yet. */
export interface UnsentEdit {
  paths: Path[];
  /** What to roll back to if the garden refuses them. */
  before: Desired;
  /** What goes back with it. An earlier release stored none. */
  basis?: Pick<Cluster, 'plan' | 'planRevision' | 'terms'>;
  /** The paths of an earlier request that was on its way when a later one joined it. */
  maybeWritten: Path[];
  /** Set if the edit asks for one of Gardener's operations. It goes on the Shoot in the same write. */
  operationId?: string;
}

/** For each warning that has been sent, the date that it was about. */
export type WarnedOf = Partial<Record<'expiry_approaching' | 'purge_approaching' | 'version_expiring', Time>>;

/** What shootkeeper remembers between passes. A row that lacks a field gets it from `noWork`. */
export interface Work {
  createAttempts: number;
  /** The attempts whose Shoots were seen. Any other may still land. */
  landedAttempts: number[];
  intent: Intent | null;
  failures: Partial<Record<Step, StepFailure>>;
  repeats: Partial<Record<Step, Repeat>>;
  edit: UnsentEdit | null;
  hibernate: boolean | null;
  retryRequested: boolean;
  /** What a deletion replaced on the Shoot, to put back on restore or release. */
  undo: { annotations?: Record<string, string | null>; hibernation?: Json } | null;
  /** The Shoot's generation when the latest operation began. A failure at that generation is not the operation's. */
  generationBefore: number;
  /** The last generation that Gardener finished. */
  settledGeneration: number | null;
  /** How the garden stored our fields where that differs from what we sent. */
  asStored: Difference[];
  drift: Difference[];
  /** On an adopted cluster, the fields of the spec that a PATCH has set. */
  patched?: Path[];
  /** What shootkeeper and Gardener have said since the spec last changed. */
  warnings?: Warning[];
  warnedOf?: WarnedOf;
  /** Server-side apply left our finalizer in place, so a merge patch must have set it. */
  applyLeftFinalizer: boolean;
  /** A released cluster whose Shoot still has to be cleared of our marks. */
  releasing: boolean;
}

export interface NewTransition {
  operationId: string | null;
  at: Time;
  from: State | null;
  to: State;
  reason: string;
  message: string;
  actor: string;
  /** The rules do not know it. Whoever stores a caller's request adds it. */
  credentialId?: string | null;
  evidence: JsonObject;
}

export function noWork(): Work {
  return {
    createAttempts: 0,
    landedAttempts: [],
    intent: null,
    failures: {},
    repeats: {},
    edit: null,
    hibernate: null,
    retryRequested: false,
    undo: null,
    generationBefore: 0,
    settledGeneration: null,
    asStored: [],
    drift: [],
    applyLeftFinalizer: false,
    releasing: false,
  };
}

export function isClosed(cluster: Pick<Cluster, 'state'>): boolean {
  return cluster.state === 'deleted' || cluster.state === 'released';
}

export function isUnfinished(operation: Operation | null): operation is Operation & { status: 'pending' | 'running' } {
  return operation?.status === 'pending' || operation?.status === 'running';
}

export function desiredOf({ spec, labels, annotations }: Desired): Desired {
  return { spec, labels, annotations };
}
