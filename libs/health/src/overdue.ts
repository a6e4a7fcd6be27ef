import type { OldestDue } from '@app/store';
import { Fault } from '@app/telemetry';

/** The alert ShootkeeperWorkOverdue has the same limits. A whole fleet's scheduled runs come due at one moment. */
const limitSecondsOf = (kind: string): number => (kind === 'scheduled_cleaner_runs' ? 6 * 3600 : 900);

/** Whatever keeps the workers from their work shows here, also a cause that no other check knows. */
export function overdueFaults(oldest: OldestDue[]): Fault[] {
  const late = oldest.filter(({ kind, seconds }) => seconds > limitSecondsOf(kind));
  return late.map(({ kind, seconds }) => {
    const message = `The oldest of the ${kind.replaceAll('_', ' ')} has been due for ${Math.floor(seconds / 60)} minutes.`;
    return new Fault('overdue', message, "Check that workers are running, and read each one's /readyz and log.");
  });
}
