import type { ReactNode } from 'react';
import { useClock } from '../api/clock.js';
import { formatSpan, formatUtc } from './words.js';

function Time({ at, children }: { at: string; children: string }): ReactNode {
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

const TIMESTAMP = /(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z)/;

/** A message as plain text, with its timestamps written as the rest of the console writes them. */
export function Prose({ text }: { text: string }): ReactNode {
  return text.split(TIMESTAMP).map((part, index) =>
    index % 2 === 1 && !Number.isNaN(Date.parse(part)) ? (
      <Time key={index} at={part}>
        {formatUtc(part)}
      </Time>
    ) : (
      part
    ),
  );
}
