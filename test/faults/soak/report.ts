import { MIX } from './mix.js';
import type { Outcome } from './run.js';
import type { Tally } from './tally.js';

const FINDINGS_SHOWN = 10;

function table(rows: (string | number)[][]) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)));
  const cell = (value: string | number, column: number) =>
    column === 0 ? String(value).padEnd(widths[0]) : String(value).padStart(widths[column]);
  return rows.map((row) => row.map(cell).join('  ').trimEnd()).join('\n');
}

export function resumeTable({ resumeSeconds }: Outcome) {
  const rows = Object.entries(MIX).flatMap(([fault, { target }]) => {
    const times = resumeSeconds[fault];
    if (!times) return [];
    const worst = Math.max(...times);
    const verdict = target === undefined ? '' : worst <= target ? 'met' : 'MISSED';
    return [[fault, times.length, worst.toFixed(1), target ?? '', verdict]];
  });
  return table([['Fault', 'Times', 'Resumed in (s, worst)', 'Target (s)', ''], ...rows]);
}

export function findings(tally: Tally) {
  return Object.entries(tally).flatMap(([row, all]) => all.slice(0, FINDINGS_SHOWN).map((each) => `${row}: ${each}`));
}

export function countTable(tally: Tally) {
  return table(Object.entries(tally).map(([row, { length }]) => [row, length]));
}
