import { percentile, show } from './statistics.js';

export interface Figure {
  what: string;
  /** How many clusters it was measured among. */
  clusters?: number;
  value: number;
  unit: string;
  /** Without one, the figure only explains others. */
  target?: ['at least' | 'at most' | 'under', number];
  /** Its place in the table of headline targets, which is printed first. */
  headline?: number;
  /** The spread within the run, or what the value is made of. */
  detail?: string;
}

export function meetsTarget({ value, target }: Figure) {
  if (!target) return true;
  const [kind, limit] = target;
  return kind === 'at least' ? value >= limit : kind === 'at most' ? value <= limit : value < limit;
}

/** Markdown tables. Of a repeated figure they show the worst run and the range, so one miss is a miss. */
export function report(figures: Figure[]) {
  const byName = [...Map.groupBy(figures, ({ what }) => what).values()].flat();
  const lines = [...Map.groupBy(byName, ({ what, clusters }) => `${what} ${clusters}`).values()].map(summarize);
  const headlines = lines.filter(({ headline }) => headline).sort((a, b) => a.headline! - b.headline!);
  const targets = lines.filter(({ target, headline }) => target && !headline);
  const others = lines.filter(({ target }) => !target);
  return [
    ...[headlines, targets].map((group) =>
      table(
        ['What', 'Clusters', 'Target', 'Result', 'Verdict', 'Spread'],
        group.map((line) => [line.what, line.clusters, line.target, line.result, line.verdict, line.spread]),
      ),
    ),
    table(
      ['What', 'Clusters', 'Result', 'Spread'],
      others.map((line) => [line.what, line.clusters, line.result, line.spread]),
    ),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function summarize(runs: Figure[]) {
  const values = runs.map(({ value }) => value);
  const { what, clusters, target, unit, headline } = runs[0]!;
  const value = percentile(values, !target ? 50 : target[0] === 'at least' ? 0 : 100);
  const shown = runs[values.indexOf(value)]!;
  const range = `${runs.length} runs: ${show(percentile(values, 0))} to ${show(percentile(values, 100))}`;
  return {
    what,
    headline,
    clusters: clusters === undefined ? '' : show(clusters),
    target: target ? `${target[0]} ${show(target[1])} ${unit}`.trim() : '',
    result: `${show(value)} ${unit}`.trim(),
    verdict: meetsTarget(shown) ? 'met' : '**missed**',
    spread: [runs.length > 1 && range, shown.detail].filter(Boolean).join('; '),
  };
}

function table(head: string[], rows: string[][]) {
  if (rows.length === 0) return '';
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((cells) => cells[column]!.length)));
  return [head, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`)
    .join('\n');
}
