/**
 * Works through a batch in the order of its keys, and gives the results in the order of the request. A batch may run in
 * one transaction, and two transactions that lock the same rows in different orders deadlock.
 */
export async function inLockOrder<Item, Result>(
  items: Item[],
  keyOf: (item: Item) => string,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const keyed = items.map((item, index) => ({ item, index, key: keyOf(item) }));
  keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
  const results = new Array<Result>(items.length);
  for (const { item, index } of keyed) results[index] = await work(item);
  return results;
}
