import { Group } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { SmallButton } from '../ui/buttons.js';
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
  return (
    <>
      <DataTable label={label} columns={columns} rows={resources.slice(0, shown)} />
      {resources.length > shown && (
        <Group>
          <SmallButton onClick={() => setShown(shown + MORE)}>
            Show more of the {formatCount(resources.length)}
          </SmallButton>
        </Group>
      )}
    </>
  );
}
