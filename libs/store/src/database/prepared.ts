import { hash } from 'node:crypto';
import type pg from 'pg';
import { Prisma } from '../generated/client.js';
import { DatabaseUnavailableError, isSocketError } from './unavailable.js';

/** Tells `statementName` which of Prisma's statements to prepare. */
const MARK = '/* prepared */';

const names = new Map<string, string>();

function nameOf(sql: string): string {
  const name = names.get(sql) ?? hash('sha256', sql, 'base64url');
  names.set(sql, name);
  return name;
}

/** An empty name is PostgreSQL's unnamed statement, which is planned each time. */
export function statementName({ sql }: { sql: string }): string {
  return sql.startsWith(MARK) ? nameOf(sql) : '';
}

export type RunPrepared = (statement: Prisma.Sql) => Promise<unknown[]>;

export function preparingIn(transaction: Prisma.TransactionClient): RunPrepared {
  return (statement) => transaction.$queryRaw`${Prisma.raw(MARK)} ${statement}`;
}

/** It goes past Prisma, which would add a half to the CPU time of a small statement. */
export function preparingOn(pool: pg.Pool, { isPooled }: { isPooled: boolean }): RunPrepared {
  return async ({ text, values }) => {
    try {
      return (await pool.query({ name: isPooled ? undefined : nameOf(text), text, values })).rows as unknown[];
    } catch (error) {
      throw isSocketError(error) ? new DatabaseUnavailableError('Cannot reach PostgreSQL', { cause: error }) : error;
    }
  };
}
