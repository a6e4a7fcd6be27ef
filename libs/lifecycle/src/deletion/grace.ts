import type { Deletion } from '../model/cluster.js';
import { GRACE_ANNOTATION } from '../model/marks.js';
import { annotationOf, type Shoot } from '../model/shoot.js';
import { after, type Time, toTime } from '../model/time.js';

export const CLEANUP_ANNOTATIONS = ['webhooks', 'extended-apis', 'kubernetes-resources'].map(
  (stage) => `shoot.gardener.cloud/cleanup-${stage}-finalize-grace-period-seconds`,
);
/** Below this, Gardener strips finalizers before their controllers have released what is behind them. */
const MIN_CLEANUP_SECONDS = 60;
/**
 * Gardener caps the other two by itself. This one is also how long it goes on chasing objects that a controller
 * creates again, without any cap, and beyond an hour it shortens nothing.
 */
const MAX_RESOURCE_CLEANUP_SECONDS = 3600;

export function graceEndOf({ startedAt, gracePeriodSeconds }: Deletion): Time | null {
  return startedAt === null || gracePeriodSeconds === null ? null : after(startedAt, gracePeriodSeconds);
}

/** Kubernetes sets `deletionTimestamp` to the end of the object's own grace period, not to its start. */
export function deletionStartOf(deletionTimestamp: string, { metadata }: Shoot): Time {
  return after(toTime(deletionTimestamp), -(metadata.deletionGracePeriodSeconds ?? 0));
}

/** The annotations that the Shoot lacks to carry this grace period. Gardener's own remedies come before ours. */
export function graceAnnotations(shoot: Shoot, seconds: number | null): Record<string, string> {
  if (seconds === null) return {};
  const quarter = Math.max(Math.floor(seconds / 4), MIN_CLEANUP_SECONDS);
  const annotations: Record<string, string> = {};
  if (annotationOf(shoot, GRACE_ANNOTATION) !== String(seconds)) annotations[GRACE_ANNOTATION] = String(seconds);
  for (const key of CLEANUP_ANNOTATIONS) {
    const cleanupSeconds = key.includes('kubernetes-resources')
      ? Math.min(quarter, MAX_RESOURCE_CLEANUP_SECONDS)
      : quarter;
    const current = annotationOf(shoot, key) ?? '';
    const isShortEnough = /^\d+$/.test(current) && Number(current) <= cleanupSeconds;
    if (!isShortEnough) annotations[key] = String(cleanupSeconds);
  }
  return annotations;
}
