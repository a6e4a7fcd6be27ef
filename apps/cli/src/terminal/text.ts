/** What a terminal would obey rather than show: control characters, and those that reorder text. */
const OBEYED = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Spells out all of those but the line feed. The escapes are JSON's, so JSON text keeps its meaning. */
export function harmless(text: string): string {
  return text.replace(OBEYED, (character) =>
    character === '\n' ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** For other people's text inside a line of ours, where a line break would let it pose as the next line. */
export function oneLine(text: string): string {
  return harmless(text.replace(/[\t\r\n]+/g, ' '));
}

/** The answer, on standard output. */
export function print(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

/** Whatever is not the answer, on standard error. */
export function tell(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
}

export function warn(text: string): void {
  tell(`Warning: ${text}`);
}

export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** The first few of what may be thousands. */
export function someOf(names: string[], limit = 10): string {
  const rest = names.length > limit ? ` and ${names.length - limit} more` : '';
  return names.slice(0, limit).join(', ') + rest;
}

/** How much of a quota is used, as in "3 of 20". */
export function useOf(used: number, limit: number | undefined): string {
  return limit === undefined ? String(used) : `${used} of ${limit}`;
}
