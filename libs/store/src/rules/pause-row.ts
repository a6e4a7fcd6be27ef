import type { Pause } from '@app/contract';
import type { AuditedChange } from '../audit/audit.repository.js';
import type { Pause as PauseRow } from '../generated/client.js';

export function pauseOf({ id, scope, reason, policy, tenant, actor, since }: PauseRow): Pause {
  return { id, scope: scope as Pause['scope'], reason, policy, tenant, actor, since: since.toISOString() };
}

/** The audit entry for starting a pause, or for lifting it. */
export function pauseEntry(action: 'create' | 'delete', row: PauseRow): AuditedChange {
  const pause = pauseOf(row);
  const [before, after] = action === 'create' ? [null, pause] : [pause, null];
  return { kind: 'pause', name: row.id, action, tenant: row.tenant, before, after };
}
