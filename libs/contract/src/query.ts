import { z } from 'zod';

/** Unlike `z.coerce`, this does not read an empty value as 0, or `0x10` as 16. */
export function queryNumber<T extends z.ZodType<number>>(schema: T): z.ZodType<z.output<T>> {
  return z.preprocess((text) => (typeof text === 'string' && /^-?\d+$/.test(text) ? Number(text) : text), schema);
}

const FLAGS = new Map<unknown, boolean>([
  ['true', true],
  ['false', false],
]);
export const QueryFlag = z.preprocess((text) => FLAGS.get(text) ?? text, z.boolean('must be true or false'));

/** A parameter that may be repeated, or hold several values with commas between them. */
export function queryList<T extends z.ZodType>(item: T): z.ZodType<z.output<T>[]> {
  const split = (text: unknown): unknown[] => (typeof text === 'string' ? text.split(',') : [text]);
  return z.preprocess((value) => [value].flat().flatMap(split), z.array(item).max(50));
}

export const DryRunQuery = z.strictObject({
  dryRun: QueryFlag.default(false).describe('Check the request and show its result, but store nothing.'),
});
export type DryRunQuery = z.output<typeof DryRunQuery>;
