import { Batches } from '@app/turns';
import { Prisma } from '../generated/client.js';
import { storableJson } from './json.js';

/** A read by one or two keys, which it names as `k.key` and `k.other`. It selects at most one JSON value. */
export interface Lookup<Value> {
  readonly id: number;
  readonly sql: Prisma.Sql;
  readonly gives?: Value;
}

export interface Question {
  lookup: Lookup<unknown>;
  keys: string[];
}

let declared = 0;

/** Call it once for each statement, when its module loads. */
export function lookup<Value>(strings: TemplateStringsArray, ...parts: Prisma.Sql[]): Lookup<Value> {
  return { id: declared++, sql: Prisma.sql(strings, ...parts) };
}

/**
 * Answers concurrent lookups of any kind with one statement, since a round trip costs far more than a read by key.
 * Those who ask the same get the same value, so they must not change it.
 */
export function answeringTogether(run: (statement: Prisma.Sql) => Promise<unknown[]>): Batches<Question, unknown> {
  return new Batches(async (questions) => {
    const asked = questions.map(({ lookup: { id }, keys: [key, other] }) => storableJson({ id, key, other }));
    const distinct = [...new Set(asked)];
    const cases = [...new Set(questions.map((question) => question.lookup))]
      .sort((a, b) => a.id - b.id)
      .map(({ id, sql }) => Prisma.sql`WHEN ${Prisma.raw(`${id}`)} THEN (${sql})::text`);
    const rows = (await run(Prisma.sql`
      SELECT CASE k.id ${Prisma.join(cases, ' ')} END AS json
      FROM ROWS FROM (json_to_recordset(${`[${distinct.join()}]`}::json) AS (id int, key text, other text)) WITH ORDINALITY k
      ORDER BY ordinality`)) as { json: string | null }[];
    const values = new Map<unknown, unknown>(rows.map(({ json }, n) => [distinct[n], json && JSON.parse(json)]));
    return asked.map((question) => values.get(question));
  });
}
