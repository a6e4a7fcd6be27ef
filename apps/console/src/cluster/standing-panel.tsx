import type { Cluster, Transition } from '@app/client';
import { Group, Progress, Stack, Text, VisuallyHidden } from '@mantine/core';
import { Check, Minus, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useClock } from '../api/clock.js';
import { isWorking } from '../api/queries.js';
import { NextStep } from '../ui/cluster-cells.js';
import { Notice } from '../ui/notice.js';
import { Panel, Quiet } from '../ui/page.js';
import { Chips } from '../ui/tags.js';
import { Ago, Countdown } from '../ui/time.js';
import { inWords, type Tone } from '../ui/words.js';
import { isClosed } from './actions.js';
import classes from './cluster.module.css';
import { graceIsOver, ladderOf, type Rung } from './ladder.js';

function toneOf({ name, status }: Rung): Tone {
  if (status === 'ahead' || status === 'skipped') return 'plain';
  if (name === 'force' || name === 'attention') return 'bad';
  return status === 'done' ? 'good' : 'busy';
}

function RungItem({ rung }: { rung: Rung }): ReactNode {
  const { name, title, status, note, at } = rung;
  const isDeadline = name === 'retention' || name === 'grace';
  return (
    <li data-status={status} data-tone={toneOf(rung)} aria-current={status === 'current' ? 'step' : undefined}>
      <span className={classes.mark}>
        {status === 'done' && <Check size={14} strokeWidth={3} />}
        {status === 'skipped' && <Minus size={14} />}
        {name === 'attention' && <TriangleAlert size={13} />}
      </span>
      <b>
        {title}
        <VisuallyHidden>, {status}</VisuallyHidden>
      </b>
      <Quiet>
        {note && <div>{note}</div>}
        {at && (
          <div>
            {isDeadline ? (
              <>
                ends <Countdown to={at} />
              </>
            ) : (
              <Ago at={at} />
            )}
          </div>
        )}
      </Quiet>
    </li>
  );
}

/** Under attention, Gardener's message is on the page already. */
function stageOf({ shoot, attention, operation }: Cluster): string {
  const { state, description } = shoot?.lastOperation ?? {};
  if (!state || operation?.status === 'pending') return 'Gardener has not started on it';
  return attention || !description ? `Gardener reports ${state}` : description;
}

function Operation({ cluster }: { cluster: Cluster }): ReactNode {
  const { operation } = cluster;
  if (!operation || isClosed(cluster)) return null;
  const { type, status, progress, error, requestedBy, finishedAt } = operation;
  return (
    <>
      {isWorking(cluster) ? (
        <div>
          <Group justify="space-between" wrap="nowrap" mb={6} align="flex-end">
            <Text size="sm" lineClamp={2}>
              <b>{inWords(type)}</b> · {stageOf(cluster)}
            </Text>
            <Text size="sm" fw={600} flex="none">
              {progress}%
            </Text>
          </Group>
          <Progress
            value={progress}
            size="sm"
            color={cluster.attention ? 'var(--bad)' : 'var(--busy)'}
            aria-label="Progress"
          />
        </div>
      ) : (
        finishedAt && (
          <div>
            <b>{inWords(type)}</b> {status} <Ago at={finishedAt} />. It was requested by {requestedBy}.
          </div>
        )
      )}
      {error && !cluster.attention && (
        <Notice tone={status === 'failed' ? 'bad' : 'warn'} title={inWords(error.code)}>
          {error.message}
          <Chips values={error.codes} />
        </Notice>
      )}
    </>
  );
}

function outlookOf(cluster: Cluster): ReactNode {
  const { deletion, deletionProtection, expiresAt } = cluster;
  if (isClosed(cluster)) return null;
  if (deletion?.nextStep)
    return (
      <>
        Next: <NextStep cluster={cluster} units={3} />
      </>
    );
  if (deletion) return cluster.attention ? 'No step is planned' : 'Waiting for Gardener';
  if (deletionProtection) return 'Protected from deletion';
  return (
    expiresAt && (
      <>
        Expires <Countdown to={expiresAt} units={3} />
      </>
    )
  );
}

/** Where a cluster stands: on the deletion ladder, or in its latest operation. */
export function StandingPanel({ cluster, history }: { cluster: Cluster; history: Transition[] }): ReactNode {
  const isOverdue = useClock((now) => graceIsOver(cluster, now));
  const ladder = ladderOf(cluster, history, isOverdue);
  const outlook = outlookOf(cluster);
  if (!cluster.deletion && (isClosed(cluster) || (!cluster.operation && !outlook))) return null;
  const aside = outlook && (
    <span
      role="timer"
      className={classes.outlook}
      data-tone={cluster.deletion?.nextStep?.action === 'force' ? 'bad' : 'plain'}
    >
      {outlook}
    </span>
  );
  return (
    <Panel title={cluster.deletion ? 'Deletion ladder' : 'Status'} aside={aside}>
      <Stack>
        {ladder.length > 0 && (
          <ol className={classes.ladder}>
            {ladder.map((rung) => (
              <RungItem key={rung.name} rung={rung} />
            ))}
          </ol>
        )}
        <Operation cluster={cluster} />
      </Stack>
    </Panel>
  );
}
