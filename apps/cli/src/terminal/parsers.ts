import { parseDuration } from '@app/duration';
import { InvalidArgumentError } from 'commander';

export function toSeconds(text: string): number {
  const seconds = parseDuration(text);
  if (seconds === undefined) throw new InvalidArgumentError('Give seconds, or a duration such as 90s, 1h30m or 7d.');
  return seconds;
}

/** Reads an option that takes an RFC 3339 time, which the api checks, or a duration counted from now. */
export function timeFrom(direction: 'ahead' | 'back'): (text: string) => string {
  return (text) => {
    if (/^\d{4}-\d\d-\d\dT/.test(text)) return text;
    const time = new Date(Date.now() + (parseDuration(text) ?? NaN) * (direction === 'ahead' ? 1000 : -1000));
    if (!Number.isNaN(time.getTime())) return time.toISOString();
    throw new InvalidArgumentError('Give a duration such as 8h or 7d, or a time such as 2030-01-31T18:00:00Z.');
  };
}

/** For an option that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function splitPair(pair: string): [string, string] {
  const at = pair.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('It must be KEY=VALUE.');
  return [pair.slice(0, at), pair.slice(at + 1)];
}

export function collectPairs(pair: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [key, value] = splitPair(pair);
  return { ...earlier, [key]: value };
}
