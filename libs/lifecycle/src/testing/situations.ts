// The scenes that tables start from, and the changes that they often make. Names are spelled out, not imported:
// they are stored in gardens, so a test must notice when one changes.
import { at, scene } from './scenes.js';

export const OURS = 'shootkeeper.dev/history';
export const ID_LABEL = 'shootkeeper.dev/cluster-id';
export const OUR_LABELS = { [ID_LABEL]: 'c1', 'shootkeeper.dev/installation': 'here' };
export const ATTEMPT = 'shootkeeper.dev/create-attempt';
export const GRACE = 'shootkeeper.dev/grace-period-seconds';
export const CONFIRM = 'confirmation.gardener.cloud/deletion';
export const FORCE = 'confirmation.gardener.cloud/force-deletion';
export const OPERATION = 'gardener.cloud/operation';
export const WEBHOOKS = 'shoot.gardener.cloud/cleanup-webhooks-finalize-grace-period-seconds';
export const CODE = 'ERR_INFRA_DEPENDENCIES';
export const SCHEDULES = [{ start: '0 20 * * *', end: '0 7 * * *' }];

export const graceMarks = (seconds: number, cleanup: number) => ({
  [GRACE]: String(seconds),
  [WEBHOOKS]: String(cleanup),
  'shoot.gardener.cloud/cleanup-extended-apis-finalize-grace-period-seconds': String(cleanup),
  'shoot.gardener.cloud/cleanup-kubernetes-resources-finalize-grace-period-seconds': String(cleanup),
});
export const anError = (changes = {}) => ({
  description: 'subnet in use',
  taskID: 'destroy',
  codes: [CODE],
  lastUpdateTime: at(50),
  ...changes,
});
export const seen = (since: number, code = CODE, task = 'destroy') => ({ task, code, since: at(since) });
export const aRetry = (kind: string, sentAt: number, generation = 2) => ({
  kind,
  generation,
  sentAt: at(sentAt),
  brakedAt: null,
});
export const FORCE_ASKED = {
  deletion: { force: { kind: 'requested', request: { by: 'admin', reason: 'the account is closed' } } },
};
export const phase = (kind: string) => ({ deletion: { phase: { kind, startedAt: undefined } } });
export const paused = (scope: string, budget: string | null = null) => ({
  pauses: [{ id: 'p1', scope, reason: 'an incident', budget }],
});
export const running = (type: string, state: string) => ({
  cluster: { state },
  operation: { type, status: 'running', progress: 0, finishedAt: null },
});
export const gardener = (type: string, state: string, progress = 40) => ({
  status: { lastOperation: { type, state, progress } },
});
/** A write that was committed to on this version. The Shoot of every scene has version 10. */
export const intent = (step: string, resourceVersion = '10') => ({ work: { intent: { step, resourceVersion } } });
export const tried = (step: string, kind = 'done', more = {}) => ({
  attempt: { action: { step }, outcome: { kind, message: 'No.', mayHaveLanded: false, ...more } },
});
export const failure = (step: string, changes = {}) => ({
  work: {
    failures: {
      [step]: {
        kind: 'unavailable',
        message: 'No.',
        since: at(90),
        attempts: 1,
        retryAt: at(104),
        lasting: false,
        ...changes,
      },
    },
  },
});
export const refusedForGood = (step: string) => failure(step, { kind: 'forbidden', lasting: true, retryAt: at(200) });
export const patchOf = (metadata: object, spec?: object) => ({
  metadata: { uid: 'u1', resourceVersion: '10', ...metadata },
  spec,
});

export const HELD = { cluster: { hold: true } };
export const ASLEEP = { spec: { hibernation: { enabled: true } }, status: { hibernated: true } };
export const NO_OPERATION = { status: { lastOperation: undefined } };
export const WITH_NODES = {
  spec: { provider: { workers: [{ name: 'a' }] } },
  status: { advertisedAddresses: [{ name: 'external', url: 'https://api' }] },
};

export const READY = scene({
  now: 100,
  fresh: false,
  pauses: [],
  policy: { unblock: [] },
  finalizer: { strategy: 'merge-patch', manager: 'shootkeeper/finalizer', force: false },
  unblocking: { running: false, changedAt: null },
  cluster: {
    ...{ id: 'c1', name: 'web', namespace: 'garden-dev', tenant: 'default', origin: 'created', state: 'ready' },
    ...{ plan: null, policy: 'default', externalId: null, spec: { purpose: 'testing' }, labels: {}, annotations: {} },
    ...{
      deletionProtection: false,
      expiresAt: null,
      versionExpiresAt: null,
      attention: null,
      brakedAt: null,
      hold: false,
    },
    ...{ createdAt: at(0), updatedAt: at(0), closedAt: null, dueAt: null },
    ...{ planRevision: null, terms: { parameters: {}, tenantLabels: {}, locked: [] } },
  },
  operation: {
    ...{ id: 'o1', clusterId: 'c1', type: 'provision', status: 'succeeded', progress: 100, progressedAt: at(0) },
    ...{ error: null, requestedBy: 'platform', createdAt: at(0), finishedAt: at(0) },
  },
  work: {
    ...{
      createAttempts: 1,
      landedAttempts: [1],
      intent: null,
      failures: {},
      repeats: {},
      edit: null,
      hibernate: null,
      undo: null,
    },
    ...{
      retryRequested: false,
      settledGeneration: 1,
      generationBefore: 0,
      asStored: [],
      drift: [],
      applyLeftFinalizer: false,
      releasing: false,
    },
  },
  metadata: {
    name: 'web',
    namespace: 'garden-dev',
    uid: 'u1',
    resourceVersion: '10',
    generation: 1,
    labels: OUR_LABELS,
    finalizers: ['gardener', OURS],
  },
  spec: { purpose: 'testing' },
  status: {
    observedGeneration: 1,
    lastOperation: { type: 'Reconcile', state: 'Succeeded', progress: 100, description: 'At work.' },
  },
});

export const PENDING = scene(READY, running('provision', 'pending'), {
  operation: { status: 'pending' },
  recorded: null,
  work: { createAttempts: 0, landedAttempts: [], settledGeneration: null },
});

/** Deletion was requested at 0, and nothing has been sent. */
export const DOOMED = scene(READY, running('deprovision', 'deleting'), {
  deletion: {
    ...{ requestedAt: at(0), requestedBy: 'platform', purgeAt: null, gracePeriodSeconds: 7200 },
    ...{ phase: { kind: 'unsent' }, retry: { kind: 'none' }, force: { kind: 'none' }, nextStep: null },
    ...{ approvals: [], sinceRetry: null },
    ...{ counted: false, inventory: 'no', skipsGraceAnnotations: false, errorsSeen: [], unblocked: [] },
    ...{ retries: 0, scheduledRetries: 0, lastRetry: null, finalizersToRemove: [] },
  },
});
export const CONFIRMED = scene(DOOMED, {
  deletion: { counted: true },
  metadata: { annotations: { [CONFIRM]: 'true', ...graceMarks(7200, 1800) } },
});
export const RETIRING = scene(DOOMED, phase('retiring'), {
  cluster: { state: 'retiring' },
  deletion: { purgeAt: at(86_400) },
});
export const RETAINED = scene(RETIRING, ASLEEP, phase('retained'), {
  cluster: { state: 'retained' },
  deletion: { counted: true },
  work: { undo: { hibernation: null } },
});

/** The garden accepted the DELETE at 0. The grace period ends at 7200, and the deletion stalls at 600. */
export const BEING_DELETED = scene(gardener('Delete', 'Processing'), {
  metadata: { deletionTimestamp: at(0), generation: 2 },
  status: { observedGeneration: 2, retryCycleStartTime: at(1) },
});
export const DELETING = scene(CONFIRMED, BEING_DELETED, {
  deletion: { phase: { kind: 'graceful', startedAt: at(0) } },
  operation: { progress: 40 },
});
/** Gardener keeps trying, against a listed error that was first seen at 60 and settles at 660. */
export const FAILING = scene(DELETING, gardener('Delete', 'Error'), {
  status: { lastErrors: [anError()] },
  deletion: { errorsSeen: [seen(60)] },
});
export const GAVE_UP = scene(FAILING, gardener('Delete', 'Failed'), {
  status: { retryCycleStartTime: undefined, lastOperation: { description: 'Flow failed: [subnet in use]' } },
  deletion: { retry: { kind: 'waiting', gaveUpAt: at(60) } },
});
/** Gardener has given up before the flow began, and has left the error of an earlier attempt listed. */
export const CARRIED_OVER = {
  status: { retryCycleStartTime: undefined, lastOperation: { state: 'Failed', description: 'Bastions' } },
};
/** Gardener has picked a retry up. The error is still listed, but proves nothing. */
export const RETRY_RUNS = scene(gardener('Delete', 'Processing'), { status: { retryCycleStartTime: at(70) } });
export const FORCED = scene(DELETING, {
  cluster: { state: 'force_deleting' },
  deletion: { phase: { kind: 'forced', forcedAt: at(50) } },
  metadata: { annotations: { [FORCE]: 'true' } },
});
export const GARDENER_DONE = scene(DELETING, gardener('Delete', 'Succeeded', 100), {
  metadata: { finalizers: ['backup', 'dns'] },
  operation: { progress: 100 },
});
export const DELETED = scene(DELETING, {
  cluster: { state: 'deleted', closedAt: at(90) },
  operation: { status: 'succeeded', finishedAt: at(90) },
});
export const RELEASED = scene(READY, { cluster: { state: 'released', closedAt: at(90) } });
