const TABLE = String.raw`(?:IF (?:NOT )?EXISTS )?(?:ONLY )?(?:public\.)?(\w+)`;
const CREATED = new RegExp(`^CREATE TABLE ${TABLE}`, 'i');
const TOUCHED = new RegExp(`^(?:ALTER TABLE|CREATE (?:UNIQUE )?INDEX .*?\\bON|UPDATE|DELETE FROM) ${TABLE}`, 'i');

const DANGERS: [RegExp, string][] = [
  [/^DROP (?!INDEX)|^ALTER TABLE .* DROP (?!CONSTRAINT|NOT NULL)/i, 'drops what the old version uses'],
  [/^ALTER .* RENAME /i, 'renames what the old version uses'],
  [/^ALTER TABLE .* ALTER (COLUMN )?\w+ (SET DATA )?TYPE /i, 'changes a type that the old version reads'],
  [/ SET NOT NULL/i, 'requires a value that the old version may not write'],
  [
    /^ALTER TABLE .*? ADD (?![^,]*\b(DEFAULT|(BIG)?SERIAL)\b)[^,]* NOT NULL/i,
    'adds a column that the old version cannot fill',
  ],
  [
    /^ALTER TABLE .* ADD (.* )?(CHECK|UNIQUE|PRIMARY KEY|REFERENCES)\b|^CREATE UNIQUE INDEX/i,
    "may refuse the old version's writes",
  ],
  [/^CREATE INDEX/i, 'blocks writes while it is built'],
  [/^(UPDATE|DELETE|TRUNCATE) /i, 'changes rows under the old version'],
];

/** A comment, a function's body, a string, a parenthesis with a comma in it, or the end of a statement. */
const TOKENS = /--.*|\/\*[^]*?\*\/|(\$\w*\$)[^]*?\1|'(?:[^']|'')*'|\(\d+, ?\d+\)|;/g;

function statementsOf(sql: string): string[] {
  const plain = sql.replace(TOKENS, (token) => {
    if (token === ';') return token;
    return /^-- shootkeeper:safe \S/.test(token) ? ' VOUCHED ' : ' ';
  });
  return plain.split(';').map((statement) => statement.replaceAll('"', '').replace(/\s+/g, ' ').trim());
}

/**
 * The statements that could break the previous version while it still runs, each with why. Tables that the same
 * migration creates are exempt, and so is a statement after the line `-- shootkeeper:safe REASON`.
 */
export function unsafeStatements(sql: string): string[] {
  const statements = statementsOf(sql).filter((statement) => !statement.startsWith('VOUCHED'));
  const created = statements.flatMap((statement) => CREATED.exec(statement)?.[1] ?? []);
  return statements.flatMap((statement) => {
    if (created.includes(TOUCHED.exec(statement)?.[1] ?? '')) return [];
    const danger = DANGERS.find(([pattern]) => pattern.test(statement));
    return danger ? `${statement}: ${danger[1]}` : [];
  });
}
