import { unwrap } from '@app/client';

interface Page {
  items: unknown[];
  next: string | null;
}

/** A list as the api would answer if it fitted on one page. */
export async function wholeList<List extends Page>(
  fetchPage: (page: {
    limit: number;
    cursor?: string;
  }) => Promise<{ data?: List; error?: unknown; response: Response }>,
): Promise<List> {
  const limit = 1000;
  const list = await unwrap(fetchPage({ limit }));
  while (list.next !== null) {
    const { items, next } = await unwrap(fetchPage({ limit, cursor: list.next }));
    list.items.push(...items);
    list.next = next;
  }
  return list;
}

export function inBatches<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}

export function isId(text: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);
}
