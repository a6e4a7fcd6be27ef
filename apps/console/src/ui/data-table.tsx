import { VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './data-table.module.css';

export interface Column<Row> {
  title: string;
  /** The title is then for screen readers alone. */
  hideTitle?: boolean;
  /** On a phone each row is a card. A `lead` cell goes into its first line, without a title. */
  lead?: boolean;
  narrow?: boolean;
  /** Left out on a phone. */
  minor?: boolean;
  cell: (row: Row) => ReactNode;
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  /** The field that tells rows apart as they come and go. Without it, their place does. */
  rowKey?: keyof Row;
  /** The rows are still those of the filter before. */
  stale?: boolean;
}

/** It shows nothing if there are no rows. */
export function DataTable<Row>({ label, columns, rows, rowKey, stale }: Props<Row>): ReactNode {
  if (rows.length === 0) return null;
  return (
    <table className={classes.table} aria-label={label} aria-busy={stale}>
      <thead>
        <tr>
          {columns.map(({ title, hideTitle, narrow }) => (
            <th key={title} scope="col" data-narrow={narrow}>
              {hideTitle ? <VisuallyHidden>{title}</VisuallyHidden> : title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={rowKey ? String(row[rowKey]) : index}>
            {columns.map(({ title, lead, narrow, minor, cell }) => (
              <td key={title} data-title={lead ? undefined : title} data-narrow={narrow} data-minor={minor}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
