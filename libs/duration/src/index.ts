const UNITS = [
  { letter: 'd', name: 'days', size: 86_400 },
  { letter: 'h', name: 'hours', size: 3600 },
  { letter: 'm', name: 'minutes', size: 60 },
  { letter: 's', name: 'seconds', size: 1 },
] as const;

/** Reads `90`, `90s`, `1.5h` or `1d12h` as whole seconds. */
export function parseDuration(text: string): number | undefined {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  if (!/^(\d{1,9}(\.\d+)?[dhms])+$/.test(text)) return undefined;
  const parts = [...text.matchAll(/([\d.]+)(.)/g)];
  const sizeOf = (unit?: string): number => UNITS.find(({ letter }) => letter === unit)?.size ?? 0;
  return Math.floor(parts.reduce((sum, [, count, unit]) => sum + Number(count) * sizeOf(unit), 0));
}

/** Made when first needed, and kept: making one takes far longer than using it. */
const formats: Record<string, Intl.DurationFormat> = {};

/** The largest units of a span, rounded down, such as "1h 59m". With `zeros`, the last unit shows even if it is 0. */
export function formatDuration(seconds: number, { units = 2, zeros = false } = {}): string {
  const first = UNITS.findIndex(({ size }) => seconds >= size);
  if (first < 0) return '0s';
  const shown = UNITS.slice(first, first + units);
  const counts = shown.map(({ name, size }, i) => [
    name,
    Math.floor((seconds % (shown[i - 1]?.size ?? Infinity)) / size),
  ]);
  const always = `${shown.at(zeros ? -1 : 0)?.name}Display`;
  const format = (formats[always] ??= new Intl.DurationFormat('en', { style: 'narrow', [always]: 'always' }));
  return format.format(Object.fromEntries(counts) as Record<string, number>);
}
