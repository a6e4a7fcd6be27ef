import type { Cluster } from '@app/client';
import { Group, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { isWorking } from '../api/queries.js';
import { Notice } from '../ui/notice.js';
import { Chips } from '../ui/tags.js';
import { Ago } from '../ui/time.js';
import { inWords } from '../ui/words.js';
import { isClosed } from './actions.js';

/** A report of success is left from earlier work, since the operation at hand has not ended. */
function stageOf({ shoot, attention, operation }: Cluster): string {
  const { state, description } = shoot?.lastOperation ?? {};
  if (!state || state === 'Succeeded' || operation?.status === 'pending') return 'Gardener has not started on it';
  // Under attention, Gardener's message is on the page already.
  return attention || !description ? `Gardener reports ${state}` : description;
}

function Standing({ cluster }: { cluster: Cluster }): ReactNode {
  const { operation, deletion, state, attention } = cluster;
  if (!operation) return null;
  const { type, status, progress, requestedBy, finishedAt } = operation;
  if (state === 'retained') return <div>The cluster is hibernated, and can be restored until its retention ends.</div>;
  if (state === 'retiring')
    return <div>The cluster is not hibernated yet. It can be restored until its retention ends.</div>;
  if (deletion && !deletion.startedAt) return <div>The garden has not accepted the deletion yet.</div>;
  if (!isWorking(cluster)) {
    return (
      finishedAt && (
        <div>
          <b>{inWords(type)}</b> {status} <Ago at={finishedAt} />. It was requested by {requestedBy}.
        </div>
      )
    );
  }
  return (
    <div>
      <Group justify="space-between" wrap="nowrap" mb={6} align="flex-end">
        <Text size="sm" lineClamp={2}>
          <b>{inWords(type)}</b> · {stageOf(cluster)}
        </Text>
        <Text size="sm" fw={600} flex="none">
          {progress}%
        </Text>
      </Group>
      <Progress value={progress} size="sm" color={attention ? 'var(--bad)' : 'var(--busy)'} aria-label="Progress" />
    </div>
  );
}

export function Operation({ cluster }: { cluster: Cluster }): ReactNode {
  const { error, status } = cluster.operation ?? {};
  if (isClosed(cluster)) return null;
  return (
    <>
      <Standing cluster={cluster} />
      {error && !cluster.attention && (
        <Notice tone={status === 'failed' ? 'bad' : 'warn'} title={inWords(error.code)}>
          {error.message}
          <Chips values={error.codes} />
        </Notice>
      )}
    </>
  );
}
