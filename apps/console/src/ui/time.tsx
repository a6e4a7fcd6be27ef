import type { ReactNode } from 'react';
import { useClock } from '../api/clock.js';
import { formatSpan, formatUtc } from './words.js';

export function Time({ at, children }: { at: string; children: string }): ReactNode {
  return (
    <time dateTime={at} title={formatUtc(at)}>
      {children}
    </time>
  );
}

export function Ago({ at }: { at: string }): ReactNode {
  return <Time at={at}>{useClock((now) => `${formatSpan(now - Date.parse(at), 1)} ago`)}</Time>;
}

/** "in 1h 59m", ticking, and "now" once the time has come. */
export function Countdown({ to, units = 2 }: { to: string; units?: number }): ReactNode {
  const end = Date.parse(to);
  return <Time at={to}>{useClock((now) => (end > now ? `in ${formatSpan(end - now, units)}` : 'now'))}</Time>;
}
