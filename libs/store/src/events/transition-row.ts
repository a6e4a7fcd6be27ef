import type { JsonObject, NewTransition, State } from '@app/lifecycle';
import type { Transition as TransitionRow } from '../generated/client.js';

export type Transition = Required<NewTransition> & { id: string; clusterId: string };

export function toTransition(row: TransitionRow): Transition {
  const { clusterId, operationId, reason, message, actor, credentialId } = row;
  return {
    ...{ id: String(row.id), clusterId, operationId, at: row.at.toISOString() },
    ...{ from: row.fromState as State | null, to: row.toState as State, reason, message, actor, credentialId },
    evidence: row.evidence as JsonObject,
  };
}
