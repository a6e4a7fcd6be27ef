import { hash } from 'node:crypto';
import { Prisma } from '../generated/client.js';

const MARK = '/* prepared */';

/**
 * Put first in a statement to have each connection plan it once. That is for frequent statements that go by a key:
 * a list's best plan depends on its values, and a statement whose text varies freely would fill the server's memory.
 */
export const PREPARED = Prisma.raw(MARK);

const names = new Map<string, string>();

/** An empty name is PostgreSQL's unnamed statement, which is planned each time. */
export function statementName({ sql }: { sql: string }): string {
  if (!sql.startsWith(MARK)) return '';
  const name = names.get(sql) ?? hash('sha256', sql, 'base64url');
  names.set(sql, name);
  return name;
}
