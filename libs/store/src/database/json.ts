const SUSPECT = /\\u(0000|d[89a-f])/;

/** PostgreSQL stores neither NUL nor half a surrogate pair, and Gardener's messages may hold anything. */
export function storableText(text: string): string {
  return text.toWellFormed().replaceAll('\0', '\uFFFD');
}

export function storableJson(value: unknown): string {
  const json = JSON.stringify(value);
  if (!SUSPECT.test(json)) return json;
  return JSON.stringify(value, (_key, item: unknown) => (typeof item === 'string' ? storableText(item) : item));
}
