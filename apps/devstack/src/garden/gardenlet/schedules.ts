import { Cron } from 'croner';
import type { Shoot } from '../shoot.js';

const CATCH_UP_MS = 2 * 3_600_000;

export function cronOf(pattern: string, timezone: string = 'UTC'): Cron {
  if (!pattern.startsWith('@') && pattern.trim().split(/\s+/).length !== 5) throw new Error('Five fields are needed.');
  return new Cron(pattern, { timezone });
}

/** Schedules leave alone a Shoot that is being deleted or rests in `Failed`. */
export function followsSchedules({ metadata, status }: Shoot): boolean {
  const hasFailed = status?.lastOperation?.state === 'Failed' && status.observedGeneration === metadata.generation;
  return !metadata.deletionTimestamp && !hasFailed;
}

/** What the latest trigger not yet acted on asks for (`hibernate`), and when the next one comes. */
export function readSchedules(shoot: Shoot, now: number): { hibernate?: boolean; nextAt: number } {
  const handledUntil = Date.parse(shoot.status?.lastHibernationTriggerTime ?? shoot.metadata.creationTimestamp);
  const since = new Date(Math.max(handledUntil, now - CATCH_UP_MS));
  let latest: { at: number; hibernate?: boolean } = { at: 0 };
  let nextAt = Infinity;
  for (const { start, end, location } of shoot.spec.hibernation?.schedules ?? []) {
    for (const [pattern, hibernate] of [[start, true] as const, [end, false] as const]) {
      if (pattern === undefined) continue;
      const cron = cronOf(pattern, location);
      let run = cron.nextRun(since);
      for (; run && run.getTime() <= now; run = cron.nextRun(run)) {
        if (run.getTime() > latest.at) latest = { at: run.getTime(), hibernate };
      }
      nextAt = Math.min(nextAt, run?.getTime() ?? Infinity);
    }
  }
  return { hibernate: latest.hibernate, nextAt };
}
