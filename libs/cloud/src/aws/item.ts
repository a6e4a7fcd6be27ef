import type { Tags } from './marks.js';

/** What all kinds of resource have in common. */
export interface Item {
  id?: string;
  tags?: Tags;
  name?: string;
  createdAt?: Date;
  vpcId?: string;
  /** The network interfaces that AWS removes together with it. */
  interfaceIds?: (string | undefined)[];
}

/** The items of every page. */
export async function collect<Page, T>(
  pages: AsyncIterable<Page>,
  itemsOf: (page: Page) => T[] | undefined,
): Promise<T[]> {
  return (await Array.fromAsync(pages, (page) => itemsOf(page) ?? [])).flat();
}
