import { duration } from '../../terminal/time.js';
import { failed, type Finding, ok, skipped } from './finding.js';

/** How far a clock is ahead of this machine's, give or take `errorMs`. */
export interface Reading {
  offsetMs: number;
  errorMs: number;
}

/** A grace period starts by the garden's clock and ends by PostgreSQL's, so a skew lengthens or cuts it. */
const MAX_SKEW_MS = 5000;

/** A clock that drops fractions is `resolutionMs` coarse. The first answer only opens the connection. */
export async function readClock(now: () => Promise<Date>, resolutionMs = 0): Promise<Reading> {
  await now();
  const sent = Date.now();
  const time = (await now()).getTime();
  const errorMs = (Date.now() - sent + resolutionMs) / 2;
  return { offsetMs: time + resolutionMs - sent - errorMs, errorMs };
}

/** Only a skew that the time in transit cannot explain is a failure. */
export function compareClocks(postgres: Reading | null, garden: Reading | null): Finding[] {
  const here = { offsetMs: 0, errorMs: 0 };
  return [
    compare('PostgreSQL', postgres, 'this machine', here),
    compare('the garden', garden, 'this machine', here),
    compare('the garden', garden, 'PostgreSQL', postgres),
  ];
}

function compare(name: string, clock: Reading | null, otherName: string, other: Reading | null): Finding {
  const check = `clocks of ${name} and ${otherName}`;
  if (!clock || !other) return skipped(check, `The clock of ${clock ? otherName : name} cannot be read.`);
  const skewMs = clock.offsetMs - other.offsetMs;
  const apart = duration(skewMs / 1000);
  if (Math.abs(skewMs) - clock.errorMs - other.errorMs <= MAX_SKEW_MS) return ok(check, `They are ${apart} apart.`);
  return failed(
    check,
    `The clock of ${name} is ${apart} ${skewMs > 0 ? 'ahead' : 'behind'}.`,
    'Turn on time synchronisation (NTP) on the machine that disagrees with the other two.',
  );
}
