import type { Schemas } from '@app/client';
import { type Columns, table } from '../terminal/table.js';

type Change = Schemas['FieldChange'];

function text(value: unknown): string | null {
  return value === null || typeof value === 'string' ? value : JSON.stringify(value);
}

const COLUMNS: Columns<Change> = {
  FIELD: ({ path }) => path,
  FROM: ({ from }) => text(from),
  TO: ({ to }) => text(to),
};

export function describeChanges(changes: Change[]): string {
  return changes.length === 0 ? 'Nothing would change.' : table(changes, COLUMNS);
}

export function changeInOneLine({ path, from, to }: Change): string {
  return `${path}: ${text(from) ?? 'none'} -> ${text(to) ?? 'none'}`;
}
