import type { Ownership } from '../model/provider.js';

export type Tags = { Key?: string; Value?: string }[];

const CLUSTER_TAG_PREFIX = 'kubernetes.io/cluster/';
/** Gardener writes `1` on machines, and wrote it on the networks of older Shoots. */
export const OWNED_VALUES = ['owned', '1'];

export const clusterTagOf = (technicalId: string): string => CLUSTER_TAG_PREFIX + technicalId;
/** The role and the instance profile have this name. */
export const nodesNameOf = (technicalId: string): string => `${technicalId}-nodes`;
export const keyPairNameOf = (technicalId: string): string => `${technicalId}-ssh-publickey`;

/** Null without the cluster's tag. Any doubt makes a resource `shared`, which is never removed. */
export function ownershipByTags(tags: Tags, technicalId: string): Ownership | null {
  const key = clusterTagOf(technicalId);
  if (!tags.some(({ Key }) => Key === key)) return null;
  const owners = tags.filter(
    ({ Key, Value = '' }) => Key?.startsWith(CLUSTER_TAG_PREFIX) && OWNED_VALUES.includes(Value),
  );
  return owners.length === 1 && owners[0]?.Key === key ? 'owned' : 'shared';
}
