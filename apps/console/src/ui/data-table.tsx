import { VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './data-table.module.css';

export interface Column<Row> {
  title: string;
  /** In place of the title, which then is for screen readers alone. */
  header?: ReactNode;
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
  /** The rows are still those of the filter before. */
  stale?: boolean;
}

export function DataTable<Row extends { id: string }>({ label, columns, rows, stale }: Props<Row>): ReactNode {
  return (
    <table className={classes.table} aria-label={label} aria-busy={stale}>
      <thead>
        <tr>
          {columns.map(({ title, header, narrow }) => (
            <th key={title} scope="col" data-narrow={narrow}>
              {header === undefined ? title : <VisuallyHidden>{title}</VisuallyHidden>}
              {header}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.id}>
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
