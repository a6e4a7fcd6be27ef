import stringWidth from 'string-width';
import { oneLine } from './text.js';

export type Cell = string | number | null | undefined;
/** By heading, in order. */
export type Columns<Row> = Record<string, (row: Row) => Cell>;

export function table<Row>(rows: Row[], columns: Columns<Row>): string {
  return aligned([Object.keys(columns), ...rows.map((row) => Object.values(columns).map((cell) => cell(row)))]);
}

/** Labelled values, one on each line, without those that are missing. */
export function fields(values: Record<string, Cell>): string {
  const present = Object.entries(values).filter(([, value]) => (value ?? '') !== '');
  return aligned(present.map(([label, value]) => [`${label}:`, value]));
}

/** A heading over indented lines, or nothing if there are none. */
export function section(heading: string, body: string): string[] {
  return body === '' ? [] : [`${heading}:\n${body.replace(/^/gm, '  ')}`];
}

/** An empty cell shows a dash, so that scripts can split a row at its spaces. */
export function aligned(rows: Cell[][]): string {
  const texts = rows.map((row) => row.map((cell) => oneLine(String(cell ?? '')) || '-'));
  const widths =
    texts[0]?.map((_, i) => texts.reduce((most, row) => Math.max(most, stringWidth(row[i] ?? '')), 0)) ?? [];
  const padded = (text: string, i: number): string =>
    i === widths.length - 1 ? text : text + ' '.repeat((widths[i] ?? 0) - stringWidth(text));
  return texts.map((row) => row.map(padded).join('  ')).join('\n');
}

export function pairs(record: Record<string, string | number | boolean>): string {
  return Object.entries(record)
    .map(([key, value]) => `${key}=${value}`)
    .join(',');
}
