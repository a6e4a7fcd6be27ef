import { GARDENER_FINALIZER, HISTORY_FINALIZER, isGardenerKey, isObject, OUR_PREFIX } from '@app/lifecycle';
import { z } from 'zod';
import { line, Reason, ResourceName, Tenant, TimestampInput } from './common.js';
import { GracePeriodSeconds } from './grace-period.js';
import { Annotations, AnnotationsPatch, DnsLabel, Labels, LabelsPatch, ShootName } from './kubernetes.js';
import { Locks } from './locks.js';
import { PageQuery } from './paging.js';
import { ParameterValues } from './plans.js';
import { DryRunQuery, QueryFlag, queryList, queryNumber } from './query.js';
import { ShootSpec } from './shoot-spec.js';
import { AttentionReason, ClusterState } from './states.js';

export const ExternalId = line(253).describe("The platform's own key, unique among a tenant's live clusters.");
export const Namespace = DnsLabel.describe(
  "A project namespace. The default is the tenant's first, or else the first that shootkeeper manages.",
);
const DeletionProtection = z
  .boolean()
  .describe(
    "A protected cluster refuses DELETE and does not expire. Protection cannot stop Gardener's own deletion at `shoot.expiresAt`.",
  );
const ExpiresAt = TimestampInput.describe('When to delete the cluster, as if DELETE had been sent then.');

export const CreateCluster = z
  .strictObject({
    name: ShootName,
    namespace: Namespace.optional(),
    tenant: Tenant.optional(),
    externalId: ExternalId.nullish(),
    plan: ResourceName.nullish().describe(
      'The plan to create the cluster from. `spec` is merged over the spec of that plan. Only an admin may leave the plan out.',
    ),
    spec: ShootSpec.optional(),
    parameters: ParameterValues.optional(),
    labels: Labels.optional(),
    annotations: Annotations.optional(),
    policy: ResourceName.optional(),
    deletionProtection: DeletionProtection.optional(),
    expiresAt: ExpiresAt.nullish(),
    locked: Locks.optional(),
  })
  .refine((body) => body.plan != null || body.spec !== undefined, {
    path: ['plan'],
    message: 'is required, unless an admin gives a whole spec',
  })
  .meta({ id: 'CreateCluster' });
export type CreateCluster = z.output<typeof CreateCluster>;

const SetByTheGarden = z.unknown().optional().describe('Ignored, so that an exported manifest can be sent.');

const GardenersFinalizer = z
  .string()
  .refine(
    (finalizer) => [GARDENER_FINALIZER, HISTORY_FINALIZER].includes(finalizer) || isGardenerKey(finalizer),
    'is not one that Gardener sets, and no other is passed on: remove it',
  );

/** The export of a Shoot that shootkeeper manages has our marks, which belong to that Shoot alone. */
function withoutOurMarks(entries: unknown): unknown {
  if (!isObject(entries)) return entries;
  return Object.fromEntries(Object.entries(entries).filter(([key]) => !key.startsWith(OUR_PREFIX)));
}

export const ShootManifest = z
  .strictObject({
    apiVersion: z.literal('core.gardener.cloud/v1beta1'),
    kind: z.literal('Shoot'),
    metadata: z.strictObject({
      name: ShootName,
      namespace: Namespace.optional(),
      labels: z.preprocess(withoutOurMarks, Labels).nullish(),
      annotations: z.preprocess(withoutOurMarks, Annotations).nullish(),
      uid: SetByTheGarden,
      resourceVersion: SetByTheGarden,
      generation: SetByTheGarden,
      creationTimestamp: SetByTheGarden,
      managedFields: SetByTheGarden,
      finalizers: z
        .array(GardenersFinalizer)
        .nullish()
        .describe("Only Gardener's and shootkeeper's own, which are ignored."),
    }),
    spec: ShootSpec,
    status: SetByTheGarden,
  })
  .meta({ id: 'ShootManifest', description: 'A whole Shoot, as kubectl takes it. For admins.' });

/** The body of a create in either form. Both come out as a `CreateCluster`. */
export const CreateClusterRequest = z.union([CreateCluster, ShootManifest]).transform((body): CreateCluster => {
  if (!('kind' in body)) return body;
  const { name, namespace, labels, annotations } = body.metadata;
  return { name, namespace, labels: labels ?? undefined, annotations: annotations ?? undefined, spec: body.spec };
});
export type CreateClusterRequest = z.output<typeof CreateClusterRequest>;

export const ClusterPatch = z
  .strictObject({
    spec: ShootSpec.optional(),
    parameters: ParameterValues.nullish(),
    labels: LabelsPatch.nullish(),
    annotations: AnnotationsPatch.nullish(),
    policy: ResourceName.optional(),
    deletionProtection: DeletionProtection.optional(),
    expiresAt: ExpiresAt.nullish(),
    locked: Locks.nullish(),
    reason: Reason.optional(),
  })
  .meta({
    id: 'ClusterPatch',
    description: 'A JSON merge patch (RFC 7386): null removes, and a list is replaced whole.',
  });
export type ClusterPatch = z.output<typeof ClusterPatch>;

export const UpdateClusterQuery = DryRunQuery.extend({
  override: QueryFlag.default(false).describe('Lets an admin change what the plan fixes.'),
});
export type UpdateClusterQuery = z.output<typeof UpdateClusterQuery>;

/** The parts of a cluster that a patch touched, once it has been merged in. */
export const PatchedCluster = z.object({ spec: ShootSpec, labels: Labels, annotations: Annotations }).partial();

export const DeleteClusterQuery = z.strictObject({
  gracePeriodSeconds: queryNumber(GracePeriodSeconds)
    .optional()
    .describe(
      'How long Gardener may work before force is considered. A negative number counts as 1. A repeated request can only shorten the grace period.',
    ),
  reason: Reason.optional(),
});
export type DeleteClusterQuery = z.output<typeof DeleteClusterQuery>;

const LabelFilter = line(400)
  .regex(/^[^=]+=[^=]*$/, 'must be key=value')
  .transform((filter) => {
    const [key = '', value = ''] = filter.split('=');
    return { key, value };
  });

export const ClusterFilters = z.strictObject({
  state: queryList(ClusterState)
    .optional()
    .describe(
      'Only clusters in one of these states. Without this filter, `deleted` and `released` clusters are left out.',
    ),
  name: line(253).optional(),
  search: line(253).optional().describe('A part of the name, or a whole id or `externalId`.'),
  namespace: line(253).optional(),
  tenant: line(253).optional(),
  externalId: line(253).optional(),
  plan: line(253).optional(),
  outdated: QueryFlag.optional().describe('Whether the plan of the cluster has a later revision.'),
  kubernetesVersion: z
    .string('must be text, such as "1.33"')
    .regex(/^\d{1,9}\.\d{1,9}(\.[\w.+-]{1,40})?$/, 'must be a version, such as 1.33 or 1.33.2')
    .optional()
    .describe('What the control plane runs. `1.33` matches every patch version, and `1.33.2` only itself.'),
  versionExpiresBefore: TimestampInput.optional().describe(
    'Only clusters whose `shoot.versionExpiresAt` is before this time.',
  ),
  label: queryList(LabelFilter).optional().describe('`key=value`. A cluster must have all that are given.'),
  attention: z
    .enum([...AttentionReason.options, 'true', 'false'])
    .optional()
    .describe('Only clusters with this attention reason. Use `true` for any reason, and `false` for no attention.'),
});

export const ClusterQuery = PageQuery.extend({
  ...ClusterFilters.shape,
  sort: z
    .enum(['createdAt', '-createdAt', '-closedAt'])
    .default('createdAt')
    .describe('A minus puts the latest first. Without `state`, `-closedAt` lists the deleted and released clusters.'),
});
export type ClusterQuery = z.output<typeof ClusterQuery>;
