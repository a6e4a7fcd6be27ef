/** `a=b, c=d` as labels, or null if a part has no `=`. */
export function labelsOf(text: string): Record<string, string> | null {
  const pairs = text
    .split(',')
    .filter((pair) => pair.trim() !== '')
    .map((pair) => pair.split('=').map((part) => part.trim()));
  return pairs.every((pair): pair is [string, string] => pair.length === 2) ? Object.fromEntries(pairs) : null;
}

export const LABELS_FAULT = 'Write each as key=value, with commas between them.';

/** A time as a `datetime-local` field takes it. */
export function toLocalTime(time: string | null | undefined): string {
  const date = new Date(time ?? NaN);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 16) ?? '';
}

export const fromLocalTime = (text: string): string | undefined => new Date(text).toJSON() ?? undefined;
