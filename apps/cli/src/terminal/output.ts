import { type Columns, table } from './table.js';
import { harmless, print, tell } from './text.js';

export interface Output {
  output: 'table' | 'wide' | 'json' | 'yaml';
}

export function isForPeople({ output }: Output): boolean {
  return output !== 'json' && output !== 'yaml';
}

/** Prints the api's answer if that was asked for, and otherwise what `forPeople` makes of it. */
export async function show(answer: unknown, options: Output, forPeople: () => string): Promise<void> {
  if (options.output === 'json') return print(JSON.stringify(answer, null, 2));
  const text = options.output === 'yaml' ? await toYaml(answer) : forPeople();
  if (text !== '') print(text);
}

/** An empty list prints nothing on standard output, and `whenEmpty` on standard error. */
export async function showList<Row>(
  list: { items: Row[] },
  options: Output,
  columns: Columns<Row>,
  whenEmpty: string,
): Promise<void> {
  if (list.items.length === 0 && isForPeople(options)) tell(whenEmpty);
  else await show(list, options, () => table(list.items, columns));
}

export async function toYaml(value: unknown): Promise<string> {
  const { Document, visit } = await import('yaml');
  // Kubernetes tools read YAML 1.1, in which an unquoted `no` is false.
  const document = new Document(value, { aliasDuplicateObjects: false, compat: 'yaml-1.1' });
  visit(document, {
    Scalar(_key, scalar) {
      // Only between double quotes do the escapes that printing adds keep their meaning.
      if (typeof scalar.value === 'string' && harmless(scalar.value) !== scalar.value) scalar.type = 'QUOTE_DOUBLE';
    },
  });
  return document.toString({ lineWidth: 0 }).replace(/\n$/, '');
}
