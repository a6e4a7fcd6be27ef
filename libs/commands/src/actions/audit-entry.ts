import { type Change, type Cluster, sameJson } from '@app/lifecycle';
import type { AuditedChange, Requested } from '@app/store';
import type { Command, Write } from '../model/command.js';

type Subject = Pick<Cluster, 'id' | 'name' | 'tenant'>;

/** These can be large, so an entry holds them only if the request changed them. */
const LARGE = ['spec', 'labels', 'annotations'] as const;

function snapshotOf(cluster: Cluster, large: (typeof LARGE)[number][]): object {
  const { id, name, namespace, tenant, state, plan, policy, externalId, deletionProtection, expiresAt } = cluster;
  return {
    ...{ id, name, namespace, tenant, state, plan, policy, externalId, deletionProtection, expiresAt },
    ...{ planRevision: cluster.planRevision, parameters: cluster.terms.parameters, locked: cluster.terms.locked },
    ...Object.fromEntries(large.map((part) => [part, cluster[part]])),
  };
}

export function auditSubjectOf({ id, name, tenant }: Subject): Omit<AuditedChange, 'action' | 'before' | 'after'> {
  return { kind: 'cluster', name, tenant, clusterId: id };
}

export function auditEntryOf(command: Command, { before, after }: Write): AuditedChange {
  const changed = LARGE.filter((part) => !before || !sameJson(before[part], after[part]));
  const request = Object.entries(command.request ?? {}).filter(([field]) => !LARGE.some((part) => part === field));
  return {
    ...auditSubjectOf(after),
    action: command.action === 'escalate' ? command.request.action : command.action,
    before: before && snapshotOf(before, changed),
    after: { ...snapshotOf(after, changed), request: Object.fromEntries(request) },
  };
}

/** Adds the command's audit entry, and marks the caller's own transitions with the credential that was used. */
export function signed(command: Command, before: Cluster | null, change: Change): Requested {
  const { name, credentialId } = command.caller;
  const transitions = change.transitions.map((step) => (step.actor === name ? { ...step, credentialId } : step));
  const entry = auditEntryOf(command, { before, after: change.cluster });
  return { ...change, transitions, audit: { actor: command.caller, entry } };
}
