import { formatDuration } from '@app/duration';

/** The two largest units, as in `3d4h` or `5m`. It is one word, so that scripts can split a row at its spaces. */
export function duration(seconds: number): string {
  return formatDuration(Math.round(Math.abs(seconds))).replace(/[ ,]/g, '');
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
