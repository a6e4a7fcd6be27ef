export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** By nearest rank, so always a value that was seen. */
export function percentile(values: number[], percent: number) {
  if (values.length === 0) throw new Error('Nothing was measured.');
  return values.toSorted((a, b) => a - b)[Math.max(Math.ceil((values.length * percent) / 100) - 1, 0)]!;
}

/** Three significant digits, but every digit before the point. */
export function show(value: number) {
  return (Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3))).toLocaleString('en-US');
}

export function spreadOf(ms: number[]) {
  const [min, median, max] = [0, 50, 100].map((percent) => show(percentile(ms, percent)));
  return `min ${min}, median ${median}, max ${max} ms; n = ${show(ms.length)}`;
}

export function listOf(values: Record<string, number>) {
  return Object.entries(values)
    .map(([name, value]) => `${name} ${show(value)}`)
    .join(', ');
}

export function tally<T>(items: T[], keyOf: (item: T) => string) {
  return Object.fromEntries([...Map.groupBy(items, keyOf)].map(([key, group]) => [key, group.length]));
}
