import { type Client, type paths, unwrap } from '@app/client';

interface Page {
  items: unknown[];
  next: string | null;
}

type RouteTo<Answer> = { get: { responses: { 200: { content: { 'application/json': Answer } } } } };
export type ListPath = { [Path in keyof paths]: paths[Path] extends RouteTo<Page> ? Path : never }[keyof paths];
export type ListAt<Path extends ListPath> = paths[Path] extends RouteTo<infer List extends Page> ? List : never;

/** A list as the api would answer if it fitted on one page. */
export async function wholeList<Path extends ListPath>(
  client: Client,
  path: Path,
  params: paths[Path]['get']['parameters'],
): Promise<ListAt<Path>> {
  const fetchPage = (cursor?: string): Promise<Page> => {
    const query = { ...params.query, limit: 1000, cursor };
    // All lists page alike, so one stands for them in the client's types.
    return unwrap(client.GET(path as '/v1/plans', { params: { ...params, query } as never }));
  };
  const list = await fetchPage();
  while (list.next !== null) {
    const { items, next } = await fetchPage(list.next);
    list.items.push(...items);
    list.next = next;
  }
  return list as ListAt<Path>;
}

export function inBatches<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}

export function isId(text: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);
}
