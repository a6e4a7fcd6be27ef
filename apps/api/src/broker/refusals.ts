import type { AsyncQuery, ProvisionRequest } from '@app/contract';
import { Problem } from '../http/index.js';

// The Kubernetes project's broker client recognizes these two errors by their exact descriptions.
const CONCURRENCY = 'The Service Broker does not support concurrent requests that mutate the same resource.';
const ASYNC_REQUIRED = 'This service plan requires client support for asynchronous service operations.';

export const busy = (): Problem => new Problem(422, 'concurrency_error', CONCURRENCY);
export const conflict = (detail: string): Problem => new Problem(409, 'conflict', detail);
export const gone = (detail: string): Problem => new Problem(410, 'gone', detail);
export const noInstance = (id: string): string => `There is no service instance ${id}.`;

export function requireAsync(query: AsyncQuery): void {
  if (query.accepts_incomplete) return;
  throw new Problem(422, 'async_required', ASYNC_REQUIRED);
}

export function refuseMaintenanceInfo({ maintenance_info: info }: Pick<ProvisionRequest, 'maintenance_info'>): void {
  if (!info) return;
  throw new Problem(
    422,
    'maintenance_info_conflict',
    'The catalog has no maintenance_info. Fetch it again, and send none.',
  );
}
