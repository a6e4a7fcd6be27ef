/**
 * Where a spreadsheet would see a formula start: at the start of a cell, or after a character that some locales and
 * programs take for a cell's end in spite of the quotes. Some also read the full-width forms as the plain ones.
 */
const FORMULA = /(?<=^|[;\t\r\n])(?=[\s"]{0,20}[=+\-@＝＋－＠])|^(?=\s)/g;

function cellOf(value: string | object | null): string {
  if (value === null) return '';
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return `"${text.replace(FORMULA, "'").replaceAll('"', '""')}"`;
}

/** One record of RFC 4180. An object is written as JSON. An apostrophe keeps text from being run as a formula. */
export function csvRecord(values: (string | object | null)[]): string {
  return `${values.map(cellOf).join(',')}\r\n`;
}
