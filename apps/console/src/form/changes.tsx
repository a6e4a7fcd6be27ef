import type { ReactNode } from 'react';
import { stringify } from 'yaml';
import { type Column, DataTable } from '../ui/data-table.js';
import { Quiet } from '../ui/page.js';

export interface Change {
  path: string;
  from?: unknown;
  to?: unknown;
}

/** A long path breaks after a dot, not inside a word. */
function FieldPath({ path }: { path: string }): ReactNode {
  return path.split(/(?<=\.)/).flatMap((part, index) => [part, <wbr key={index} />]);
}

function Value({ value }: { value: unknown }): ReactNode {
  if (value === null || value === undefined) return <Quiet>Not set</Quiet>;
  return <code style={{ whiteSpace: 'pre-wrap', fontSize: 12 }}>{stringify(value, { lineWidth: 0 }).trimEnd()}</code>;
}

const COLUMNS: Column<Change>[] = [
  {
    title: 'Field',
    lead: true,
    cell: ({ path }) => (
      <b>
        <FieldPath path={path} />
      </b>
    ),
  },
  { title: 'Before', cell: ({ from }) => <Value value={from} /> },
  { title: 'After', cell: ({ to }) => <Value value={to} /> },
];

export function ChangesTable({ label, changes }: { label: string; changes: Change[] }): ReactNode {
  return <DataTable label={label} columns={COLUMNS} rows={changes} />;
}

/** The same in one line for each, for a cell of a table. */
export function ChangeLines({ changes }: { changes: Change[] }): ReactNode {
  const text = (value: unknown): string => (value === null || value === undefined ? 'not set' : JSON.stringify(value));
  return changes.map(({ path, from, to }, index) => (
    <div key={index}>
      <FieldPath path={path} />: <code>{text(from)}</code> → <code>{text(to)}</code>
    </div>
  ));
}
