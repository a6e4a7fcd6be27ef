import { Button, Group } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { type Column, DataTable } from '../ui/data-table.js';
import { formatCount } from '../ui/words.js';

const AT_FIRST = 10;
const MORE = 200;

interface Props<Resource> {
  label: string;
  columns: Column<Resource>[];
  resources: Resource[];
}

/** A report can list thousands, so only the first are shown until more are asked for. */
export function ResourceTable<Resource>({ label, columns, resources }: Props<Resource>): ReactNode {
  const [shown, setShown] = useState(AT_FIRST);
  if (resources.length === 0) return null;
  // A resource's own id is not unique across types.
  const rows = resources.slice(0, shown).map((resource, index) => ({ id: String(index), resource }));
  const cells = columns.map((column) => ({ ...column, cell: (row: (typeof rows)[0]) => column.cell(row.resource) }));
  return (
    <>
      <DataTable label={label} columns={cells} rows={rows} />
      {resources.length > shown && (
        <Group>
          <Button size="xs" variant="default" onClick={() => setShown(shown + MORE)}>
            Show more of the {formatCount(resources.length)}
          </Button>
        </Group>
      )}
    </>
  );
}
