import { z } from 'zod';
import { AnyObject, Id, MAY_GAIN_VALUES, Timestamp } from './common.js';
import { Operation } from './operations.js';
import { pageOf } from './paging.js';
import { AttentionReason, ClusterState } from './states.js';

export const LastOperation = z
  .object({
    type: z.string().optional(),
    state: z.string(),
    progress: z.int().optional(),
    description: z.string().optional(),
    lastUpdateTime: Timestamp.optional(),
  })
  .meta({ id: 'LastOperation', description: "The Shoot's `status.lastOperation`." });

export const LastError = z
  .object({
    description: z.string(),
    taskID: z.string().optional(),
    codes: z.array(z.string()).optional(),
    lastUpdateTime: Timestamp.optional(),
  })
  .meta({ id: 'LastError', description: "An entry of the Shoot's `status.lastErrors`." });

export const ShootSummary = z
  .object({
    uid: z.string(),
    technicalId: z.string().nullable().describe('Cloud resources are named or tagged with it.'),
    apiServerUrl: z.string().nullable(),
    kubernetesVersion: z.string().nullable(),
    healthy: z.boolean().nullable().describe('Null until Gardener has reported on its health.'),
    lastOperation: LastOperation.nullable(),
    lastErrors: z.array(LastError),
  })
  .meta({ id: 'ShootSummary', description: 'The Shoot as it was last seen.' });
export type ShootSummary = z.output<typeof ShootSummary>;

export const NextStep = z
  .object({
    action: z.string().describe(`Such as \`delete\`, \`retry\` or \`force\`. ${MAY_GAIN_VALUES}`),
    at: Timestamp.nullable(),
  })
  .meta({ id: 'NextStep', description: 'What shootkeeper will do next if nothing changes, and when.' });
export type NextStep = z.output<typeof NextStep>;

export const Deletion = z
  .object({
    requestedAt: Timestamp,
    requestedBy: z.string(),
    purgeAt: Timestamp.nullable().describe('When retention ends. Null without retention.'),
    startedAt: Timestamp.nullable().describe('When the garden accepted the deletion.'),
    gracePeriodSeconds: z.int().nullable().describe('The effective grace period. Null if the policy opts out.'),
    graceEndsAt: Timestamp.nullable(),
    retries: z.int(),
    forcedAt: Timestamp.nullable(),
    hold: z.boolean(),
    nextStep: NextStep.nullable(),
  })
  .meta({ id: 'Deletion' });
export type Deletion = z.output<typeof Deletion>;

export const Attention = z
  .object({ reason: AttentionReason, since: Timestamp, advice: z.string() })
  .meta({ id: 'Attention', description: 'A person is needed. It clears by itself when the cause goes.' });
export type Attention = z.output<typeof Attention>;

export const Cluster = z
  .object({
    id: Id,
    name: z.string(),
    namespace: z.string(),
    tenant: z.string(),
    origin: z.enum(['created', 'adopted']),
    state: ClusterState,
    plan: z.string().nullable(),
    policy: z.string(),
    externalId: z.string().nullable(),
    spec: AnyObject.describe('What was asked for, not the live Shoot.'),
    labels: z.record(z.string(), z.string()),
    annotations: z.record(z.string(), z.string()),
    deletionProtection: z.boolean(),
    expiresAt: Timestamp.nullable(),
    createdAt: Timestamp,
    updatedAt: Timestamp,
    shoot: ShootSummary.nullable().describe('Null before the Shoot exists.'),
    operation: Operation.nullable().describe('The latest operation.'),
    deletion: Deletion.nullable().describe('Null until a deletion is asked for.'),
    hold: z.boolean().describe("An admin's hold is on: it stops the deletion under way or, after a restore, the next."),
    attention: Attention.nullable(),
  })
  .meta({ id: 'Cluster' });
export type Cluster = z.output<typeof Cluster>;

export const ClusterList = pageOf(Cluster)
  .extend({ eventId: z.string().describe('Send this as `Last-Event-ID` to follow every change since this list.') })
  .meta({ id: 'ClusterList' });
export type ClusterList = z.output<typeof ClusterList>;
