const UNITS = { d: 86_400, h: 3600, m: 60, s: 1 };

/** Reads `90`, `90s` or `1h30m` as seconds. */
export function parseDuration(text: string): number | undefined {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  if (!/^(\d{1,9}[dhms]){1,4}$/.test(text)) return undefined;
  const parts = [...text.matchAll(/(\d+)(.)/g)];
  return parts.reduce((sum, [, count, unit]) => sum + Number(count) * UNITS[unit as keyof typeof UNITS], 0);
}

/** The two largest units, as in `3d4h` or `5m`. */
export function duration(seconds: number): string {
  let rest = Math.round(Math.abs(seconds));
  const parts = Object.entries(UNITS).map(([unit, size]) => {
    const count = Math.floor(rest / size);
    rest %= size;
    return count > 0 ? `${count}${unit}` : '';
  });
  const first = parts.findIndex(Boolean);
  return first < 0 ? '0s' : parts.slice(first, first + 2).join('');
}

export function age(time: string | null | undefined): string | null {
  return time ? duration(Math.max(0, Date.now() - Date.parse(time)) / 1000) : null;
}

export function relative(time: string): string {
  const seconds = (Date.parse(time) - Date.now()) / 1000;
  return seconds > 0 ? `in ${duration(seconds)}` : `${duration(seconds)} ago`;
}

export function inSeconds(time: string): string {
  return time.replace(/\.\d+Z$/, 'Z');
}

export function moment(time: string | null | undefined): string | null {
  return time ? `${inSeconds(time)} (${relative(time)})` : null;
}
