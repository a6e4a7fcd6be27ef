import { z } from 'zod';
import { AnyObject, Id, MAY_GAIN_VALUES, Timestamp } from './common.js';
import { SuggestedAction } from './diagnosis.js';
import { Operation } from './operations.js';
import { pageOf } from './paging.js';
import { FieldError } from './problem.js';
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

export const WorkerPool = z
  .object({
    name: z.string(),
    minimum: z.int().nullable(),
    maximum: z.int().nullable(),
    machineType: z.string().nullable(),
    image: z.object({ name: z.string(), version: z.string().nullable() }).nullable(),
    kubernetesVersion: z.string().nullable(),
  })
  .meta({ id: 'WorkerPool', description: "A pool as the Shoot has it, with Gardener's defaults and upgrades." });

export const Rotation = z
  .object({
    phase: z.string().nullable().describe('Such as `Prepared` or `Completed`. Null if the rotation has only one step.'),
    lastInitiationTime: Timestamp.nullable(),
    lastCompletionTime: Timestamp.nullable(),
  })
  .meta({ id: 'Rotation' });

export const ShootSummary = z
  .object({
    uid: z.string(),
    technicalId: z.string().nullable().describe('Cloud resources are named or tagged with it.'),
    apiServerUrl: z.string().nullable(),
    kubernetesVersion: z.string().nullable(),
    versionExpiresAt: Timestamp.nullable().describe(
      'When the first of its Kubernetes versions or machine images expires. Gardener then forces an upgrade.',
    ),
    expiresAt: Timestamp.nullable().describe(
      "When a Quota's cluster lifetime ends. Gardener then deletes the Shoot, whatever protection the cluster has.",
    ),
    workers: z.array(WorkerPool),
    credentials: z
      .record(z.string(), Rotation)
      .describe("The rotations so far, under Gardener's names, such as `certificateAuthorities`."),
    healthy: z.boolean().nullable().describe('Null until Gardener has reported on its health.'),
    lastOperation: LastOperation.nullable(),
    lastErrors: z.array(LastError),
  })
  .meta({ id: 'ShootSummary', description: 'The Shoot as it was last seen.' });
export type ShootSummary = z.output<typeof ShootSummary>;

export const Wait = z
  .object({
    type: z
      .string()
      .describe(
        `\`hold\`, \`pause\`, \`gardener\`, \`cleaners\`, or \`garden\` for a request that failed. ${MAY_GAIN_VALUES}`,
      ),
    message: z.string(),
    pauseId: z.string().optional(),
    scope: z.string().optional().describe("The pause's scope."),
  })
  .meta({ id: 'Wait', description: 'Something other than time that a step waits for.' });

export const Approval = z
  .object({ by: z.string(), reason: z.string(), at: Timestamp, expiresAt: Timestamp })
  .meta({ id: 'Approval', description: "One person's request to force. It also lapses when the listed error goes." });

export const NextStep = z
  .object({
    action: z.string().describe(`Such as \`delete\`, \`retry\` or \`force\`. ${MAY_GAIN_VALUES}`),
    at: Timestamp.nullable().describe('Null if it is due now, or if it waits for something other than time.'),
    notBefore: Timestamp.nullable().describe('The earliest time, once nothing else stops it.'),
    waitsFor: z.array(Wait),
  })
  .meta({ id: 'NextStep', description: 'What shootkeeper will do next if nothing changes, and when.' });

export const Deletion = z
  .object({
    requestedAt: Timestamp,
    requestedBy: z.string(),
    purgeAt: Timestamp.nullable().describe('When retention ends. Null without retention.'),
    startedAt: Timestamp.nullable().describe('When the garden accepted the deletion.'),
    gracePeriodSeconds: z
      .int()
      .nullable()
      .describe('The effective grace period. It is null if the policy sets no deadline.'),
    graceEndsAt: Timestamp.nullable(),
    retries: z.int(),
    forcedAt: Timestamp.nullable(),
    hold: z.boolean(),
    nextStep: NextStep.nullable(),
    brakes: z
      .array(Wait)
      .describe('The hold and every pause that apply to this deletion, at this step or a later one.'),
    unblocked: z.array(z.string()).describe('Why Cleaners have been run: `cleanup_failed`, `grace_over` or `admin`.'),
    approvals: z.array(Approval).describe('Who has asked for a force.'),
    approvalsNeeded: z.int().describe("The policy's `force.approvals`."),
  })
  .meta({ id: 'Deletion' });
export type Deletion = z.output<typeof Deletion>;

export const Attention = z
  .object({
    reason: AttentionReason,
    since: Timestamp,
    advice: z.string().describe('The summary, the actions and the report as one text.'),
    summary: z.string().describe('What is wrong. It names no tool and recommends nothing.'),
    report: z.string().nullable().describe('What the garden said about it, in its own words.'),
    actions: z.array(SuggestedAction).describe('What may help, the mildest first. Each is among the allowed actions.'),
  })
  .meta({ id: 'Attention', description: 'A person is needed. It clears by itself when the cause goes.' });
export type Attention = z.output<typeof Attention>;

export const AllowedAction = z
  .object({
    action: z
      .string()
      .describe(`The name of a route or of an escalation, such as \`wake\` or \`force\`. ${MAY_GAIN_VALUES}`),
    allowed: z.boolean(),
    reason: z.string().optional().describe('Why it would be refused, or would do nothing.'),
    note: z.string().optional().describe('What to know before asking, such as the pauses that a force overrides.'),
    retentionSeconds: z
      .int()
      .optional()
      .describe(
        'Only if the action starts a deletion, as `unprotect` does after the expiry: how long the cluster can then be restored.',
      ),
    escalation: z.boolean().optional().describe('True if this caller asks for it by an escalation, with a reason.'),
  })
  .meta({ id: 'AllowedAction' });
export type AllowedAction = z.output<typeof AllowedAction>;

export const Cluster = z
  .object({
    id: Id,
    name: z.string(),
    namespace: z.string(),
    tenant: z.string(),
    origin: z.enum(['created', 'adopted']),
    state: ClusterState,
    plan: z.string().nullable(),
    planRevision: z
      .int()
      .nullable()
      .describe('The revision of the plan that the cluster was created from, or was last updated to.'),
    outdated: z.boolean().describe('True if the plan has a later revision than the cluster.'),
    parameters: z
      .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
      .describe("The plan's parameters that a caller has set. The others follow the plan."),
    locked: z.array(z.string()).describe("What an admin has locked on this cluster, beside its plan's locks."),
    policy: z.string(),
    externalId: z.string().nullable(),
    spec: AnyObject.describe('The spec that was requested. The live Shoot may differ from it.'),
    labels: z.record(z.string(), z.string()),
    annotations: z.record(z.string(), z.string()),
    deletionProtection: z.boolean(),
    expiresAt: Timestamp.nullable(),
    createdAt: Timestamp,
    updatedAt: Timestamp,
    closedAt: Timestamp.nullable().describe('When it was deleted or released.'),
    shoot: ShootSummary.nullable().describe('Null before the Shoot exists.'),
    operation: Operation.nullable().describe('The latest operation.'),
    deletion: Deletion.nullable().describe('Null until a deletion is asked for.'),
    hold: z
      .boolean()
      .describe(
        'True if the cluster is on hold. A hold stops the current deletion. After a restore, it stops the next one.',
      ),
    attention: Attention.nullable(),
    warnings: z
      .array(FieldError)
      .describe(
        "Parts of a request that were accepted, but may not do what you meant. Gardener's own warnings are among them.",
      ),
    allowedActions: z.array(AllowedAction).describe('What this caller may ask of the cluster as it is now.'),
  })
  .meta({ id: 'Cluster' });
export type Cluster = z.output<typeof Cluster>;

export const FieldChange = z
  .object({
    path: z.string().describe('Such as `spec.provider.workers[pool].maximum`.'),
    from: z.unknown().describe('Null if the field is absent.'),
    to: z.unknown().describe('Null if the field is removed.'),
  })
  .meta({ id: 'FieldChange' });
export type FieldChange = z.output<typeof FieldChange>;

export const ClusterPreview = Cluster.extend({
  changes: z.array(FieldChange).describe("What would change on the live Shoot, and in the cluster's settings."),
}).meta({ id: 'ClusterPreview', description: 'The cluster as it would be after a PATCH.' });
export type ClusterPreview = z.output<typeof ClusterPreview>;

export const ClusterList = pageOf(Cluster)
  .extend({ eventId: z.string().describe('Send this as `Last-Event-ID` to follow every change since this list.') })
  .meta({ id: 'ClusterList' });
export type ClusterList = z.output<typeof ClusterList>;
