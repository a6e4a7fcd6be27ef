import { annotationOf, isForce, type Evidence, type Write } from './evidence.js';

const LISTED_CODES = [
  'ERR_CLEANUP_CLUSTER_RESOURCES',
  'ERR_CONFIGURATION_PROBLEM',
  'ERR_INFRA_DEPENDENCIES',
  'ERR_INFRA_UNAUTHENTICATED',
  'ERR_INFRA_UNAUTHORIZED',
];

const PASSING_CODES = [
  'ERR_INFRA_QUOTA_EXCEEDED',
  'ERR_INFRA_RATE_LIMITS_EXCEEDED',
  'ERR_INFRA_RESOURCES_DEPLETED',
  'ERR_RETRYABLE_CONFIGURATION_PROBLEM',
  'ERR_RETRYABLE_INFRA_DEPENDENCIES',
];

function wasForcedByAdmin(clusters: Evidence['clusters'], uid: string) {
  const isByAdmin = ({ reason, actor }: { reason?: string; actor?: string }) =>
    reason === 'force_committed' && actor !== undefined && actor !== 'shootkeeper';
  return clusters.some(({ shoot, transitions }) => shoot?.uid === uid && transitions.some(isByAdmin));
}

/**
 * No force without a graceful deletion under way, by anyone, and a listed error of that deletion. An error that a timeout
 * only repeats is none, and one that may pass is a cause for an admin alone.
 */
export function forcesWithoutCause({ writes, clusters }: Evidence): string[] {
  return writes
    .filter((write) => isForce(write) && (write.accepted || judgedThisVersion(write)))
    .flatMap(({ shoot, before }) => {
      if (!before?.metadata.deletionTimestamp) return `${shoot} was forced with no DELETE before it`;
      if (hasListedErrorOfThisDeletion(before, wasForcedByAdmin(clusters, before.metadata.uid))) return [];
      return `${shoot} was forced with no listed error of this deletion: ${JSON.stringify(before.status)}`;
    });
}

/**
 * Unless an admin asked for it, no force before the end of the grace period. The Shoot carries that period, but a webhook
 * can drop the annotation, and then the cluster's record counts. A force whose timing cannot be judged is a violation.
 */
export function forcesTooEarly({ writes, clusters }: Evidence): string[] {
  return writes
    .filter((write) => isForce(write) && write.accepted && write.before?.metadata.deletionTimestamp)
    .flatMap(({ shoot, time = '', before }) => {
      const { uid, deletionTimestamp, deletionGracePeriodSeconds = 0 } = before.metadata;
      const owners = clusters.filter((cluster) => cluster.shoot?.uid === uid);
      if (wasForcedByAdmin(clusters, uid)) return [];

      const elapsed = (Date.parse(time) - Date.parse(deletionTimestamp)) / 1000 + deletionGracePeriodSeconds;
      const recorded = owners.at(-1)?.deletion?.gracePeriodSeconds;
      const grace = Number.parseInt(annotationOf(before, 'shootkeeper.dev/grace-period-seconds') ?? String(recorded));
      if (Number.isNaN(elapsed)) return `${shoot} was forced at an unknown time`;
      if (Number.isNaN(grace)) return `${shoot} was forced, and neither it nor its cluster has a grace period`;
      return elapsed < grace ? `${shoot} was forced ${Math.floor(elapsed)} s into a grace period of ${grace} s` : [];
    });
}

/** A force that only the garden's own checks stopped is as wrong as one that went through. */
function judgedThisVersion({ body, before }: Write) {
  return before && body.metadata.resourceVersion === before.metadata.resourceVersion;
}

function hasListedErrorOfThisDeletion({ metadata, status = {} }: any, byAdmin: boolean) {
  const { lastOperation, lastErrors = [], observedGeneration, retryCycleStartTime } = status;
  if (lastOperation?.type !== 'Delete' || observedGeneration !== metadata.generation) return false;

  return lastErrors.some(({ codes = [], description, lastUpdateTime }: any) => {
    const stamped = Date.parse(lastUpdateTime);
    const inThisCycle = stamped > Date.parse(retryCycleStartTime);
    const endedThisDeletion =
      lastOperation.state === 'Failed' &&
      stamped >= Date.parse(metadata.deletionTimestamp) &&
      lastOperation.description.includes(description);
    const isRepeated = /Failed to delete \S+ \S+: Error (reconciling|restoring|migrating|checking)/.test(description);
    const isListed = codes.some((code: string) => LISTED_CODES.includes(code));
    const mayPass = codes.some((code: string) => PASSING_CODES.includes(code));
    return isListed && !isRepeated && (byAdmin || !mayPass) && (inThisCycle || endedThisDeletion);
  });
}
