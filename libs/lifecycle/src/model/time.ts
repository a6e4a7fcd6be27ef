/** An instant, always as `Date.toISOString()` writes it, so that instants compare as strings and store as JSON. */
export type Time = string;

export function toTime(instant: string | number | Date): Time {
  return new Date(instant).toISOString();
}

export function after(time: Time, seconds: number): Time {
  return toTime(Date.parse(time) + seconds * 1000);
}

export function latest(first: Time, ...others: (Time | null | undefined)[]): Time {
  return others.reduce<Time>((max, time) => (time && time > max ? time : max), first);
}

export function earliest(first: Time, other: Time | null | undefined): Time {
  return other && other < first ? other : first;
}
