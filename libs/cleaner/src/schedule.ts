import { parseDuration } from '@app/duration';
import { Cron } from 'croner';

/** The first time after the given one at which a schedule fires. */
export type Schedule = (after: Date) => Date;

const DESCRIPTORS = ['@yearly', '@annually', '@monthly', '@weekly', '@daily', '@midnight', '@hourly'];
const YEAR_SECONDS = 366 * 86_400;

/**
 * Reads a schedule as k8s-cleaner does: five cron fields, a descriptor such as `@daily`, or `@every 1h30m`.
 * Times are UTC unless it starts with `CRON_TZ=zone`. Throws if it cannot be read or never fires.
 */
export function parseSchedule(text: string): Schedule {
  const words = text.trim().split(/\s+/);
  const zone = /^(?:CRON_)?TZ=(.+)$/.exec(words[0] ?? '')?.[1];
  const fields = zone ? words.slice(1) : words;
  if (fields[0] === '@every') return parseInterval(fields.slice(1).join(' '));

  const pattern = fields.join(' ');
  if (!DESCRIPTORS.includes(pattern) && (fields.length !== 5 || !/^[\w*?,/ -]+$/.test(pattern))) {
    throw new Error('it needs five fields (minute, hour, day of month, month, day of week), as in "*/15 * * * *"');
  }
  const cron = new Cron(pattern.replace('@midnight', '@daily').replaceAll('?', '*'), {
    timezone: checkedZone(zone ?? 'UTC'),
    sloppyRanges: true,
  });
  const next: Schedule = (after) => {
    const time = cron.nextRun(after);
    if (!time) throw new Error('that day never comes');
    return time;
  };
  next(new Date(0));
  return next;
}

function checkedZone(timeZone: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch (cause) {
    throw new Error(`${timeZone} is not a time zone such as Europe/Berlin`, { cause });
  }
}

function parseInterval(duration: string): Schedule {
  // As in k8s-cleaner, there are no days, and a number needs its unit.
  const seconds = /d|\d$/.test(duration) ? 0 : (parseDuration(duration) ?? 0);
  if (seconds < 1 || seconds > YEAR_SECONDS) {
    throw new Error('@every needs a duration between a second and a year, as in "@every 1h30m"');
  }
  return (after) => new Date(after.getTime() + seconds * 1000);
}

export interface Firing {
  /** False if every missed time lies further back than the starting deadline. */
  run: boolean;
  /** A run that has not started by then is given up. */
  startBy: Date | null;
  nextAt: Date;
}

/** What to do about a schedule that came due at `dueAt`. However many times were missed since, they make one run. */
export function fire(schedule: Schedule, dueAt: Date, now: Date, startingDeadlineSeconds?: number | null): Firing {
  const nextAt = schedule(now);
  if (startingDeadlineSeconds == null) return { run: true, startBy: null, nextAt };
  const deadline = Math.max(startingDeadlineSeconds, MIN_STARTING_DEADLINE_SECONDS) * 1000;
  const oldest = new Date(now.getTime() - deadline);
  const scheduledAt = dueAt >= oldest ? dueAt : schedule(oldest);
  if (scheduledAt > now) return { run: false, startBy: null, nextAt };
  // Of several times within the deadline the last one counts, which is at most one period back.
  const isLast = schedule(scheduledAt) > now;
  return { run: true, startBy: new Date((isLast ? scheduledAt : now).getTime() + deadline), nextAt };
}

/** Due schedules are looked for every second or so; a shorter deadline than this would be missed by chance. */
const MIN_STARTING_DEADLINE_SECONDS = 10;
