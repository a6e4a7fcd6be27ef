import type { AsyncQuery, ProvisionRequest } from '@app/contract';
import { Problem } from '../http/index.js';

export const busy = (detail: string): Problem => new Problem(422, 'concurrency_error', detail);
export const conflict = (detail: string): Problem => new Problem(409, 'conflict', detail);
export const gone = (detail: string): Problem => new Problem(410, 'gone', detail);
export const noInstance = (id: string): string => `There is no service instance ${id}.`;

export function requireAsync(query: AsyncQuery): void {
  if (query.accepts_incomplete) return;
  throw new Problem(422, 'async_required', 'A change of a cluster takes minutes. Send accepts_incomplete=true.');
}

export function refuseMaintenanceInfo({ maintenance_info: info }: Pick<ProvisionRequest, 'maintenance_info'>): void {
  if (!info) return;
  throw new Problem(
    422,
    'maintenance_info_conflict',
    'The catalog has no maintenance_info. Fetch it again, and send none.',
  );
}
