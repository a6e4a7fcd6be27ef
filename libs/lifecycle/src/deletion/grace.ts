import { boundPatch } from '../model/garden-request.js';
import { GRACE_ANNOTATION } from '../model/marks.js';
import { annotationOf, type Shoot } from '../model/shoot.js';
import type { Draft } from '../pass/draft.js';
import { setFailure } from '../pass/failures.js';
import { answerOf, isStuck } from '../pass/repeats.js';
import type { DeletionContext, Proposal } from '../pass/rule.js';

const CLEANUP_ANNOTATIONS = ['webhooks', 'extended-apis', 'kubernetes-resources'].map(
  (stage) => `shoot.gardener.cloud/cleanup-${stage}-finalize-grace-period-seconds`,
);
/** Below this, Gardener strips finalizers before their controllers have released what is behind them. */
const MIN_CLEANUP_SECONDS = 60;
/**
 * Gardener caps the other two by itself. This one is also how long it goes on chasing objects that a controller
 * creates again, without any cap, and beyond an hour it shortens nothing.
 */
const MAX_RESOURCE_CLEANUP_SECONDS = 3600;

/** Ladder step 4: the Shoot carries the grace period, also after it was shortened or someone else sent the DELETE. */
export function gracePeriod(context: DeletionContext): Proposal[] {
  const annotations = missingGraceAnnotations(context);
  if (Object.keys(annotations).length === 0 || context.cluster.hold) return [];
  return [...skipGraceAnnotations(context, 'grace'), { request: boundPatch('grace', context.shoot, { annotations }) }];
}

export function missingGraceAnnotations({ shoot, deletion }: DeletionContext): Record<string, string> {
  return deletion.skipsGraceAnnotations ? {} : graceAnnotations(shoot, deletion.gracePeriodSeconds);
}

/** The annotations only hurry Gardener, so a deletion goes on without them if the garden refuses or drops them. */
export function skipGraceAnnotations(context: DeletionContext, step: 'confirm' | 'grace'): Proposal[] {
  const { cluster, now } = context;
  const [failure, repeat] = [cluster.work.failures[step], cluster.work.repeats[step]];
  const isDropped = repeat && (isStuck(repeat, now) || (repeat.conflict === null && repeat.count > 2));
  const answer = failure?.lasting ? failure.message : isDropped && answerOf(repeat);
  const keys = Object.keys(missingGraceAnnotations(context));
  if (!answer || keys.length === 0) return [];
  const record = (draft: Draft): void => {
    draft.setDeletion({ skipsGraceAnnotations: true });
    if (failure) setFailure(draft, step, { ...failure, retryAt: now, lasting: false });
    const message = `The annotations for the grace period could not be written, so the deletion goes on without them. ${answer}`;
    draft.note({ reason: 'grace_annotations_skipped', message, evidence: { annotations: keys, answer } });
  };
  return [{ record }];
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
