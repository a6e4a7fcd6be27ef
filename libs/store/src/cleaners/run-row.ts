import type { CleanerReport, CleanerRun } from '@app/contract';
import type { CleanerRun as Row } from '../generated/client.js';

const EMPTY_REPORT: CleanerReport = {
  counts: { scanned: 0, matches: 0, done: 0, failed: 0, survivors: 0 },
  matches: [],
  done: [],
  failed: [],
  survivors: [],
  output: '',
};

export function toRun(row: Row): CleanerRun {
  const { id, clusterId, cleaner, actor, dryRun, waitingFor } = row;
  return {
    id,
    clusterId,
    cleaner,
    trigger: row.trigger as CleanerRun['trigger'],
    actor,
    dryRun,
    status: row.status as CleanerRun['status'],
    waitingFor,
    createdAt: row.createdAt.toISOString(),
    startedAt: row.startedAt?.toISOString() ?? null,
    finishedAt: row.finishedAt?.toISOString() ?? null,
    error: row.error as CleanerRun['error'],
    ...EMPTY_REPORT,
    ...(row.report as CleanerReport | null),
  };
}
