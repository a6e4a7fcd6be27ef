// Tells people, the policy's `warnSeconds` ahead, of what will happen to their cluster unless they act.
import type { WarnedOf } from '../model/cluster.js';
import { isInRetention } from '../model/deletion.js';
import { DEFAULT_WARN_SECONDS } from '../model/policy.js';
import { after, type Time } from '../model/time.js';
import type { Draft } from '../pass/draft.js';
import type { Proposal, ReconcileContext, Rule } from '../pass/rule.js';

interface Coming {
  kind: keyof WarnedOf;
  date: Time | null;
  /** False if nothing would happen at that date. */
  applies: boolean;
  message: string;
}

export const WARNINGS: Rule[] = [expiryApproaching, purgeApproaching, versionExpiring];

function expiryApproaching(context: ReconcileContext): Proposal[] {
  const { expiresAt: date, deletion, deletionProtection } = context.cluster;
  const then = context.policy.retentionSeconds > 0 ? 'Its retention starts then.' : 'It is then deleted for good.';
  const applies = !deletion && !deletionProtection && date !== null && date > context.now;
  const message = `The cluster expires at ${date}. ${then}`;
  return warn(context, { kind: 'expiry_approaching', date, applies, message });
}

function purgeApproaching(context: ReconcileContext): Proposal[] {
  const { deletion } = context.cluster;
  const date = deletion?.purgeAt ?? null;
  const applies = isInRetention(deletion) && date !== null && date > context.now;
  const message = `Retention ends at ${date}. The cluster is then deleted for good, and can no longer be restored.`;
  return warn(context, { kind: 'purge_approaching', date, applies, message });
}

/** A version that has expired already is still warned of, since the forced upgrade is yet to come. */
function versionExpiring(context: ReconcileContext): Proposal[] {
  const { versionExpiresAt: date, deletion } = context.cluster;
  const expires = date !== null && date <= context.now ? 'expired' : 'expires';
  const message = `A Kubernetes version or a machine image that the cluster runs ${expires} at ${date}. Gardener forces an upgrade in the first maintenance window after that.`;
  // Nearly every cluster has this date. A due time for each would make a lifted pause wake the whole idle fleet, so
  // the worker's search for due warnings is the timer.
  return warn(context, { kind: 'version_expiring', date, applies: !deletion, message }).filter(
    ({ at }) => !at || at <= context.now,
  );
}

function warn({ cluster, policy }: ReconcileContext, { kind, date, applies, message }: Coming): Proposal[] {
  const { warnSeconds = DEFAULT_WARN_SECONDS } = policy;
  const warnedOf = cluster.work.warnedOf?.[kind];
  const remember = (draft: Draft, time?: Time): void => {
    const { [kind]: _earlier, ...others } = draft.work.warnedOf ?? {};
    draft.work.warnedOf = time ? { ...others, [kind]: time } : others;
  };
  if (warnedOf) return warnedOf === date ? [] : [{ record: (draft) => remember(draft) }];
  if (!date || !applies || warnSeconds === 0) return [];
  const record = (draft: Draft): void => {
    remember(draft, date);
    draft.note({ reason: kind, message, evidence: { date } });
  };
  return [{ at: after(date, -warnSeconds), record }];
}
