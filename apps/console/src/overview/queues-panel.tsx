import { type Schemas, unwrap } from '@app/client';
import { Table } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { useRoleObstacle } from '../session/roles.js';
import { SmallButton } from '../ui/buttons.js';
import { Failure } from '../ui/loaded.js';
import { Notice } from '../ui/notice.js';
import { Panel } from '../ui/page.js';
import { formatCount, formatSpan } from '../ui/words.js';
import classes from './overview.module.css';

const BOARD = '/admin/queues';

/** The token is first traded for the board's cookie. If the browser refuses a new tab, this one goes there. */
async function openBoard(): Promise<void> {
  await unwrap(api.POST('/v1/session'));
  if (!open(BOARD)) location.assign(BOARD);
}

export function QueuesPanel({ queues }: { queues: Schemas['Overview']['queues'] }): ReactNode {
  const board = useMutation({ mutationFn: openBoard });
  const link = (
    <SmallButton
      rightSection={<ExternalLink size={13} />}
      obstacle={useRoleObstacle('operator')}
      onClick={() => board.mutate()}
    >
      Open Bull Board
    </SmallButton>
  );
  return (
    <Panel title="Queues" aside={link} order={6}>
      {board.error && <Failure error={board.error} title="Bull Board could not be opened" />}
      {queues ? (
        <Table
          className={classes.queues}
          horizontalSpacing={0}
          verticalSpacing={5}
          data={{
            head: ['Queue', 'Waiting', 'Active', 'Lag'],
            body: queues.map(({ name, waiting, active, lagSeconds }) => [
              name,
              formatCount(waiting),
              formatCount(active),
              formatSpan(lagSeconds * 1000),
            ]),
          }}
        />
      ) : (
        <Notice tone="bad" title="Redis does not answer">
          Requests are still accepted and stored, and none is lost.
        </Notice>
      )}
    </Panel>
  );
}
