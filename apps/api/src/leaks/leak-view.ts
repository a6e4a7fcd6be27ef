import { listingCommands, locate } from '@app/cloud';
import type { Leak } from '@app/contract';
import type { StoredLeak } from '@app/store';

const timeOf = (date?: Date | null): string | null => date?.toISOString() ?? null;

export function leakView(stored: StoredLeak): Leak {
  const { seq, shootUid, nameWasReused, account, check, stockTakenAt, createdAt, resolvedAt, ...leak } = stored;
  const cloud = account && {
    account,
    checkedAt: timeOf(check?.checkedAt),
    error: check?.error ?? null,
    nextCheckAt: timeOf(check?.dueAt),
    resources: check?.resources ?? [],
  };
  return {
    ...leak,
    cloud: cloud || null,
    listing: listingOf(stored),
    stockTakenAt: timeOf(stockTakenAt),
    createdAt: createdAt.toISOString(),
    resolvedAt: timeOf(resolvedAt),
  };
}

function listingOf(leak: StoredLeak): Leak['listing'] {
  const location = locate(leak);
  const commands = location && leak.provider ? listingCommands(leak.provider, location) : [];
  const sentences = [
    commands.length > 0
      ? 'These commands only list. shootkeeper has not run them, and has not checked what they show.'
      : 'shootkeeper knows no listing commands for this Shoot.',
    leak.successor &&
      `The live cluster ${leak.successor} has the same technical id, so its resources carry the same tags and names. Delete nothing by tag or by name.`,
  ];
  return { note: sentences.filter(Boolean).join(' '), commands };
}
