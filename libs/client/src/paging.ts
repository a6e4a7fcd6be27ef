import { type Answer, unwrap } from './problems.js';

type FetchPage<T> = (cursor: string | undefined) => Promise<Answer<{ items: T[]; next: string | null }>>;

/** Walks a list, and fetches each page when it is needed: `eachItem((cursor) => client.GET(path, { params: { query: { cursor } } }))`. */
export async function* eachItem<T>(fetchPage: FetchPage<T>): AsyncGenerator<T, void> {
  let cursor: string | undefined;
  do {
    const page = await unwrap(fetchPage(cursor));
    yield* page.items;
    cursor = page.next ?? undefined;
  } while (cursor !== undefined);
}

export async function allItems<T>(fetchPage: FetchPage<T>): Promise<T[]> {
  const items: T[] = [];
  for await (const item of eachItem(fetchPage)) items.push(item);
  return items;
}
