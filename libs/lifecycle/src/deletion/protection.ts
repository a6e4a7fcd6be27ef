import { SHOOTKEEPER } from '../model/cluster.js';
import type { Proposal, ReconcileContext } from '../pass/rule.js';
import { beginDeletion } from './begin.js';

/** Ladder step 1: a cluster expires unless it is protected. */
export function protection({ cluster, policy }: ReconcileContext): Proposal[] {
  const { expiresAt, deletionProtection, deletion } = cluster;
  if (deletion || expiresAt === null) return [];
  if (deletionProtection) {
    const summary = `The cluster expired at ${expiresAt}, and only its protection keeps it. It is deleted as soon as the protection is turned off.`;
    const actions = [{ action: 'update', detail: 'To keep the cluster, move or remove its expiry.' }];
    return [{ condition: { reason: 'expiry_blocked', from: expiresAt, summary, actions, evidence: { expiresAt } } }];
  }
  const entry = { reason: 'expired', message: `The cluster expired at ${expiresAt}.`, actor: SHOOTKEEPER };
  return [{ at: expiresAt, brake: 'expiry', record: (draft) => beginDeletion(draft, policy, entry, { retain: true }) }];
}
