import { z } from 'zod';
import { line } from './common.js';
import { LIMITS } from './limits.js';
import { queryNumber } from './query.js';

export const PageQuery = z.strictObject({
  limit: queryNumber(z.int().min(1).max(LIMITS.pageItems))
    .default(100)
    .describe('The most items to return. A page of large items has fewer, so only `next` tells whether more follow.'),
  cursor: line(2000).optional().describe('The value of `next` on the previous page.'),
});
export type PageQuery = z.output<typeof PageQuery>;

export interface Page<T> {
  items: T[];
  next: string | null;
}

export function pageOf<T extends z.ZodType>(
  item: T,
): z.ZodObject<{ items: z.ZodArray<T>; next: z.ZodNullable<z.ZodString> }> {
  return z.object({
    items: z.array(item),
    next: z.string().nullable().describe('Send this as `cursor` for the next page. It is null on the last.'),
  });
}
