import { type Schemas, unwrap } from '@app/client';
import { Group, NativeSelect, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.js';
import { obstacleTo } from '../api/allowed-actions.js';
import { FleetPage } from '../session/fleet-page.js';
import { ConfirmDialog } from '../ui/confirm-dialog.js';
import { type Column, DataTable } from '../ui/data-table.js';
import { useFilters } from '../ui/filters.js';
import { SmallButton } from '../ui/buttons.js';
import { Loaded } from '../ui/loaded.js';
import { Notice } from '../ui/notice.js';
import { Facts, Panel } from '../ui/page.js';
import { Pager } from '../ui/pager.js';
import { Prose } from '../ui/prose.js';
import { Ago } from '../ui/time.js';
import { counted, inWords } from '../ui/words.js';
import { changeOf, CLUSTER_STATUSES, clusterColumn, RolloutProgress, Selector, StatusTag } from './parts.js';
import { rolloutQuery } from './queries.js';

type Rollout = Schemas['Rollout'];
type Order = keyof typeof ORDERS;

const ORDERS = {
  pause: { verb: 'Pause', effect: 'It starts on no more clusters. Changes under way run to their end.' },
  resume: { verb: 'Resume', effect: 'It goes on with the clusters that wait. Those that failed are not tried again.' },
  cancel: {
    verb: 'Cancel the rest',
    effect: 'The clusters that wait are skipped for good. Nothing is undone, and changes under way run to their end.',
  },
};

const STATUSES = [{ value: '', label: 'All' }, ...CLUSTER_STATUSES.map((value) => ({ value, label: inWords(value) }))];

const COLUMNS: Column<Schemas['RolloutCluster']>[] = [
  clusterColumn,
  { title: 'Status', lead: true, narrow: true, cell: ({ status }) => <StatusTag status={status} /> },
  {
    title: 'Why',
    cell: ({ message }) =>
      message && (
        <span>
          <Prose text={message} />
        </span>
      ),
  },
  { title: 'Started', narrow: true, minor: true, cell: ({ startedAt }) => startedAt && <Ago at={startedAt} /> },
  { title: 'Ended', narrow: true, minor: true, cell: ({ finishedAt }) => finishedAt && <Ago at={finishedAt} /> },
];

function Orders({ rollout }: { rollout: Rollout }): ReactNode {
  const [order, setOrder] = useState<Order | null>(null);
  const send = async (chosen: Order): Promise<string> => {
    const params = { path: { id: rollout.id } };
    return `The rollout is ${(await unwrap(api.POST(`/v1/admin/rollouts/{id}/${chosen}`, { params }))).status}.`;
  };
  return (
    <Group gap={6}>
      {(Object.keys(ORDERS) as Order[]).map((each) => (
        <SmallButton key={each} obstacle={obstacleTo(rollout, each)} onClick={() => setOrder(each)}>
          {ORDERS[each].verb}
        </SmallButton>
      ))}
      {order && (
        <ConfirmDialog
          title={`${inWords(order)} the rollout`}
          verb={ORDERS[order].verb}
          run={() => send(order)}
          onClose={() => setOrder(null)}
        >
          <Text size="sm">{ORDERS[order].effect}</Text>
        </ConfirmDialog>
      )}
    </Group>
  );
}

function Summary({ rollout }: { rollout: Rollout }): ReactNode {
  const { status, counts, maxParallel, maxFailures, createdAt, createdBy, finishedAt } = rollout;
  const title = (
    <>
      Progress{' '}
      <span role="status" aria-label="State">
        <StatusTag status={status} />
      </span>
    </>
  );
  return (
    <Panel title={title} aside={<Orders rollout={rollout} />}>
      <Stack>
        {status === 'halted' && (
          <Notice tone="bad" title={`It has halted, with ${counted(counts.failed, 'failed cluster')}`}>
            The list below says what went wrong.{' '}
            {obstacleTo(rollout, 'resume') ?? 'Once that is fixed, resume the rollout. Otherwise cancel the rest.'}
          </Notice>
        )}
        <RolloutProgress counts={counts} />
        <Facts
          facts={{
            Change: changeOf(rollout) + (rollout.override ? ', even where a plan fixes it' : ''),
            Selection: <Selector selector={rollout.selector} />,
            Pace: `${maxParallel} at once. It halts after ${counted(Math.max(maxFailures, 1), 'failure')}.`,
            Started: (
              <>
                <Ago at={createdAt} /> by {createdBy}
              </>
            ),
            Ended: finishedAt && <Ago at={finishedAt} />,
          }}
        />
      </Stack>
    </Panel>
  );
}

function RolloutView({ id }: { id: string }): ReactNode {
  const [{ status, cursor }, change] = useFilters();
  const only = CLUSTER_STATUSES.find((each) => each === status);
  const query = useQuery(rolloutQuery(id, { status: only && [only], cursor }));
  return (
    <Loaded query={query}>
      {({ rollout, page }) => (
        <>
          <Summary rollout={rollout} />
          <NativeSelect
            maw={200}
            label="Show"
            data={STATUSES}
            value={only ?? ''}
            onChange={({ target }) => change({ status: target.value })}
          />
          {page.items.length > 0 ? (
            <DataTable
              label="Clusters of the rollout"
              columns={COLUMNS}
              rows={page.items}
              rowKey="clusterId"
              stale={query.isPlaceholderData}
            />
          ) : (
            <Text size="sm">No cluster matches.</Text>
          )}
          <Pager page={page} noun="cluster" />
        </>
      )}
    </Loaded>
  );
}

export function RolloutPage({ id }: { id: string }): ReactNode {
  return (
    <FleetPage title="Rollout" lead={id}>
      <RolloutView id={id} />
    </FleetPage>
  );
}
