import { type Schemas, unwrap } from '@app/client';
import { Group, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.js';
import { ChangeLines } from '../form/changes.js';
import { SmallButton } from '../ui/buttons.js';
import { type Column, DataTable } from '../ui/data-table.js';
import { Failure } from '../ui/loaded.js';
import { Panel, Quiet } from '../ui/page.js';
import { Tag } from '../ui/tags.js';
import { counted, formatCount } from '../ui/words.js';
import { clusterColumn } from './parts.js';

type Preview = Schemas['RolloutPreview'];
type Request = Schemas['RolloutRequest'];

/** The garden judges each cluster of a page, so pages are short. */
export function previewOf(request: Request, cursor?: string): Promise<Preview> {
  const options = { params: { query: { limit: 20, cursor } }, body: { ...request, dryRun: true } };
  return unwrap(api.POST('/v1/admin/rollouts', options)) as Promise<Preview>;
}

function outcomeOf({ status }: Schemas['PreviewedCluster']): ReactNode {
  if (status === 'failed') return <Tag tone="bad">Would fail</Tag>;
  return status === 'skipped' ? <Tag tone="rest">Would be skipped</Tag> : <Tag tone="good">Would change</Tag>;
}

const COLUMNS: Column<Schemas['PreviewedCluster']>[] = [
  clusterColumn,
  { title: 'Outcome', lead: true, narrow: true, cell: outcomeOf },
  {
    title: 'Details',
    cell: ({ changes, omittedChanges, message }) => (
      <div>
        {message}
        <ChangeLines changes={changes} />
        {omittedChanges > 0 && <Quiet>And {counted(omittedChanges, 'more change')}.</Quiet>}
      </div>
    ),
  },
];

export function RolloutPreview({ request, first }: { request: Request; first: Preview }): ReactNode {
  const [{ items, next, selected }, setPreview] = useState(first);
  const more = useMutation({
    mutationFn: (cursor: string) => previewOf(request, cursor),
    onSuccess: (page) => setPreview({ ...page, items: [...items, ...page.items] }),
  });
  return (
    <Panel title="Dry run">
      <Stack gap="sm">
        <Text size="sm" role="status">
          It selects {counted(selected, 'cluster')}.
          {next && ` The first ${formatCount(items.length)} have been judged.`} Nothing has changed yet.
        </Text>
        <DataTable label="Selected clusters" columns={COLUMNS} rows={items} />
        {more.error && <Failure error={more.error} />}
        {next && (
          <Group>
            <SmallButton loading={more.isPending} onClick={() => more.mutate(next)}>
              Judge more
            </SmallButton>
          </Group>
        )}
      </Stack>
    </Panel>
  );
}
