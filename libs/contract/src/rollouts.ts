import { z } from 'zod';
import { ClusterFilters, ClusterPatch } from './cluster-requests.js';
import { AllowedAction, FieldChange } from './clusters.js';
import { AnyObject, Id, MAY_GAIN_VALUES, openEnum, Timestamp } from './common.js';
import { LIMITS } from './limits.js';
import { pageOf, PageQuery } from './paging.js';
import { queryList } from './query.js';

export const RolloutStatus = openEnum(
  'RolloutStatus',
  ['running', 'paused', 'halted', 'done', 'cancelled'],
  'Only a `running` rollout changes more clusters. It is `halted` once `maxFailures` clusters have failed.',
);

export const RolloutClusterStatus = openEnum(
  'RolloutClusterStatus',
  ['waiting', 'running', 'succeeded', 'failed', 'skipped'],
  'Where one cluster of a rollout stands.',
);

const RolloutSelector = ClusterFilters.superRefine((filters, context) => {
  // An empty list is more likely a script's mistake than a wish to change every cluster.
  for (const key of ['state', 'label'] as const) {
    if (filters[key]?.length === 0) context.addIssue({ code: 'custom', path: [key], message: 'must not be empty' });
  }
}).describe('The filters of `GET /v1/clusters`. `{}` selects every live cluster.');

export const RolloutRequest = z
  .strictObject({
    selector: RolloutSelector,
    patch: ClusterPatch.optional(),
    toPlanRevision: z.boolean().default(false).describe("Brings each cluster to its plan's current revision."),
    override: z.boolean().default(false).describe('Lets the patch change what a plan fixes.'),
    maxParallel: z.int().min(1).max(LIMITS.rolloutParallel).default(5).describe('The most clusters to change at once.'),
    maxFailures: z
      .int()
      .min(0)
      .max(1_000_000)
      .default(1)
      .describe('It halts once this many clusters have failed. 0 halts at the first failure, as 1 does.'),
    dryRun: z.boolean().default(false).describe("Shows the selection with each cluster's changes, and stores nothing."),
  })
  .superRefine(({ patch, toPlanRevision, override }, context) => {
    const refuse = (key: string, message: string): void => context.addIssue({ code: 'custom', path: [key], message });
    if (!patch && !toPlanRevision) refuse('patch', 'is required, unless toPlanRevision is true');
    if (patch && toPlanRevision) refuse('patch', 'cannot be given together with toPlanRevision');
    if (patch && Object.keys(patch).length === 0) refuse('patch', 'must not be empty');
    if (override && !patch) refuse('override', 'needs a patch');
  })
  .meta({ id: 'RolloutRequest' });
export type RolloutRequest = z.output<typeof RolloutRequest>;

export const Rollout = z
  .object({
    id: Id,
    status: RolloutStatus,
    counts: z.object({ waiting: z.int(), running: z.int(), succeeded: z.int(), failed: z.int(), skipped: z.int() }),
    selector: AnyObject,
    patch: AnyObject.nullable(),
    toPlanRevision: z.boolean(),
    override: z.boolean(),
    maxParallel: z.int(),
    maxFailures: z.int(),
    createdBy: z.string(),
    createdAt: Timestamp,
    finishedAt: Timestamp.nullable().describe('When it was done or cancelled.'),
    allowedActions: z.array(AllowedAction).describe('Whether this caller can `pause`, `resume` or `cancel` it now.'),
  })
  .meta({ id: 'Rollout', description: 'One change, made to a fixed selection of clusters, a few at a time.' });
export type Rollout = z.output<typeof Rollout>;

export const RolloutList = pageOf(Rollout).meta({ id: 'RolloutList' });
export type RolloutList = z.output<typeof RolloutList>;

export const RolloutQuery = PageQuery.extend({
  status: queryList(z.enum(RolloutStatus.options)).optional().describe('Any of these.'),
});
export type RolloutQuery = z.output<typeof RolloutQuery>;

const STANDING = {
  clusterId: Id,
  name: z.string(),
  namespace: z.string(),
  tenant: z.string(),
  status: RolloutClusterStatus,
  reason: z.string().nullable().describe(`Why it waits, failed or was skipped, such as \`busy\`. ${MAY_GAIN_VALUES}`),
  message: z.string().nullable().describe('The reason as a sentence.'),
};

export const RolloutCluster = z
  .object({
    ...STANDING,
    operationId: Id.nullable().describe('The operation that the change started, if the Shoot had to change.'),
    startedAt: Timestamp.nullable().describe('When the change was accepted. Null if the cluster has not had it.'),
    finishedAt: Timestamp.nullable(),
  })
  .meta({ id: 'RolloutCluster' });
export type RolloutCluster = z.output<typeof RolloutCluster>;

export const RolloutClusterList = pageOf(RolloutCluster).meta({ id: 'RolloutClusterList' });
export type RolloutClusterList = z.output<typeof RolloutClusterList>;

export const RolloutClusterQuery = PageQuery.extend({
  status: queryList(z.enum(RolloutClusterStatus.options)).optional().describe('Any of these.'),
});
export type RolloutClusterQuery = z.output<typeof RolloutClusterQuery>;

export const PreviewedCluster = z
  .object({
    ...STANDING,
    changes: z.array(FieldChange),
    omittedChanges: z.int().describe("How many changes did not fit. A dry run of the cluster's PATCH shows all."),
  })
  .meta({ id: 'PreviewedCluster', description: 'It is `waiting` if it would be changed, else `skipped` or `failed`.' });
export type PreviewedCluster = z.output<typeof PreviewedCluster>;

export const RolloutPreview = pageOf(PreviewedCluster)
  .extend({ selected: z.int().describe('How many clusters the selector matches, on all pages.') })
  .meta({ id: 'RolloutPreview', description: 'One page of what a rollout would do.' });
export type RolloutPreview = z.output<typeof RolloutPreview>;
