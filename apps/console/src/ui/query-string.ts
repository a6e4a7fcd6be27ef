/** A page's filters, as they stand in its URL. All are text: the router's own format would turn `007` into a number. */
export type Filters = Record<string, string | undefined>;

export function parseFilters(search: string): Filters {
  return Object.fromEntries([...new URLSearchParams(search)].filter(([, value]) => value !== ''));
}

export function formatFilters(filters: Filters): string {
  const given = Object.entries(filters).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length > 0 ? `?${new URLSearchParams(given).toString().replaceAll('%2C', ',')}` : '';
}

export const listOf = (filter: string | undefined): string[] => filter?.split(',').filter(Boolean) ?? [];
