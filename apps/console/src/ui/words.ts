import { formatDuration } from '@app/duration';
import type { Schemas } from '@app/client';

export type Tone = 'plain' | 'good' | 'busy' | 'warn' | 'bad' | 'rest';

export const STATE_TONES: Record<Schemas['ClusterState'], Tone> = {
  pending: 'busy',
  provisioning: 'busy',
  ready: 'good',
  updating: 'busy',
  failed: 'bad',
  hibernating: 'busy',
  hibernated: 'rest',
  waking: 'busy',
  retiring: 'rest',
  retained: 'rest',
  deleting: 'warn',
  force_deleting: 'bad',
  deleted: 'plain',
  released: 'plain',
};

/** What only a person can move comes first. Every role reads these, so they give no advice. */
export const CAUSES: Record<Schemas['AttentionReason'], { title: string; meaning: string }> = {
  force_failed: {
    title: 'Force failed',
    meaning: 'Gardener could not finish the force, and there is no stronger step.',
  },
  deletion_failing: { title: 'Deletion failing', meaning: "Gardener's attempts keep ending in an error." },
  approval_needed: { title: 'Force needs approval', meaning: 'The policy leaves the decision to a person.' },
  no_listed_error: { title: 'Cannot be forced', meaning: 'Stalled without an error that allows force.' },
  foreign_finalizer: {
    title: 'Held by a finalizer',
    meaning: "Gardener is done, and another controller's finalizer stays.",
  },
  garden_refused: { title: 'Garden refused', meaning: 'The garden turned a step down. It is tried again.' },
  force_disabled: { title: 'Force disabled', meaning: 'The deletion is stuck, and its policy never forces.' },
  hibernation_failed: { title: 'Hibernation failed', meaning: 'The cluster keeps running during its retention.' },
  overdue: { title: 'Overdue', meaning: 'An operation has got no further for too long.' },
  on_hold: { title: 'On hold', meaning: 'A hold is all that stops the next step.' },
  paused: { title: 'Paused', meaning: 'A pause is all that stops the next step.' },
  no_progress: { title: 'No progress', meaning: 'A request keeps going to the garden, and changes nothing.' },
  operation_failed: { title: 'Operation failed', meaning: 'It has failed, and Gardener will not try again by itself.' },
  expiry_blocked: { title: 'Expiry blocked', meaning: 'The cluster has expired, and only its protection keeps it.' },
  drift: { title: 'Drift', meaning: 'The Shoot differs from what was asked for.' },
};

/** What Gardener's error codes stand for. */
export const ERROR_MEANINGS: Partial<Record<string, string>> = {
  ERR_INFRA_UNAUTHENTICATED: 'invalid cloud credentials',
  ERR_INFRA_UNAUTHORIZED: 'missing rights in the cloud',
  ERR_INFRA_QUOTA_EXCEEDED: 'cloud quota exceeded',
  ERR_INFRA_RATE_LIMITS_EXCEEDED: 'cloud rate limit exceeded',
  ERR_INFRA_DEPENDENCIES: 'dependent cloud resources',
  ERR_RETRYABLE_INFRA_DEPENDENCIES: 'dependent cloud resources, which may pass',
  ERR_INFRA_RESOURCES_DEPLETED: 'no capacity in the cloud',
  ERR_CLEANUP_CLUSTER_RESOURCES: 'resources stuck inside the cluster',
  ERR_CONFIGURATION_PROBLEM: 'configuration problem',
  ERR_RETRYABLE_CONFIGURATION_PROBLEM: 'configuration problem, which may pass',
  ERR_PROBLEMATIC_WEBHOOK: 'problematic webhook',
};

/** `force_deleting` becomes "Force deleting". It also names the values that a newer api has gained. */
export function inWords(code: string): string {
  return code.charAt(0).toUpperCase() + code.slice(1).replaceAll('_', ' ');
}

export function causeOf(reason: string): { title: string; meaning: string } {
  return Object.hasOwn(CAUSES, reason)
    ? CAUSES[reason as keyof typeof CAUSES]
    : { title: inWords(reason), meaning: '' };
}

export const formatCount = (count: number): string => count.toLocaleString('en');

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

/** The largest units of a span, such as "1h 59m". It rounds down, so it never promises more time than there is. */
export const formatSpan = (ms: number, units = 2): string => formatDuration(ms / 1000, { units, zeros: true });

/** A length that does not tick, such as "2h" or "1h 30m". */
export const formatSeconds = (seconds: number): string => formatDuration(seconds, { units: 4 });

export const formatUtc = (time: string): string => `${new Date(time).toISOString().slice(0, 19).replace('T', ' ')} UTC`;
