import { type Schemas, unwrap } from '@app/client';
import { Group, Text } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.js';
import { useRoleObstacle } from '../session/roles.js';
import type { Column } from '../ui/data-table.js';
import { SmallButton } from '../ui/buttons.js';
import { StepFailure } from '../ui/loaded.js';
import { Notice } from '../ui/notice.js';
import { Quiet } from '../ui/page.js';
import { Chips, Tag } from '../ui/tags.js';
import { Ago, Countdown } from '../ui/time.js';
import { counted, inWords } from '../ui/words.js';
import { ResourceTable } from './resource-table.js';
import { ScriptDialog } from './script-dialog.js';

type Resource = Schemas['CloudResource'];
type Cloud = NonNullable<Schemas['Leak']['cloud']>;

const isLeaked = ({ ownership, goneAt }: Resource): boolean => ownership === 'owned' && !goneAt;

function standingOf({ ownership, goneAt }: Resource): ReactNode {
  if (goneAt) return <Tag tone="good">Gone</Tag>;
  if (ownership === 'owned') return <Tag tone="warn">Leaked</Tag>;
  return <Tag>{ownership === 'shared' ? "The customer's" : "Someone else's"}</Tag>;
}

const COLUMNS: Column<Resource>[] = [
  {
    title: 'Type',
    lead: true,
    cell: ({ type }) => inWords(type).replace(/^(vpc|nat|iam|dhcp)\b/i, (name) => name.toUpperCase()),
  },
  { title: 'Status', lead: true, narrow: true, cell: standingOf },
  { title: 'Cloud id', cell: ({ id }) => <Chips values={[id]} /> },
  { title: 'Name', cell: ({ name }) => name },
];

/** Only a complete check can say that nothing is left. */
export function summaryOf({ checkedAt, error, resources }: Cloud): string {
  const left = resources.filter(isLeaked).length;
  if (!checkedAt) return 'the first check has not ended yet';
  if (error) return left > 0 ? `at least ${counted(left, 'resource')} may be left` : 'what is left is not known';
  return left > 0 ? `${counted(left, 'resource')} left` : 'nothing of the cluster is left';
}

export function CloudFindings({ leak, cloud }: { leak: Schemas['Leak']; cloud: Cloud }): ReactNode {
  const { account, checkedAt, nextCheckAt, error, resources } = cloud;
  const queryClient = useQueryClient();
  const [isReading, setReading] = useState(false);
  const check = useMutation({
    mutationFn: (_since: string | null) =>
      unwrap(api.POST('/v1/admin/leaks/{id}/check', { params: { path: { id: leak.id } } })),
    onSettled: () => queryClient.invalidateQueries({ queryKey: ['fleet', 'leaks'] }),
  });
  const isChecking = check.isPending || (check.isSuccess && check.variables === checkedAt);
  return (
    <>
      <Group justify="space-between" gap="xs">
        <div role="status">
          <Text fw={600} size="sm">
            In the cloud account {account}: {summaryOf(cloud)}.
          </Text>
          {isChecking && <Quiet>A check is under way.</Quiet>}
        </div>
        <Group gap={6}>
          <SmallButton
            obstacle={useRoleObstacle('operator')}
            loading={check.isPending}
            onClick={() => check.mutate(checkedAt)}
          >
            Check now
          </SmallButton>
          <SmallButton onClick={() => setReading(true)}>Teardown script</SmallButton>
        </Group>
      </Group>
      {checkedAt && (
        <Quiet>
          Last check <Ago at={checkedAt} />
          {nextCheckAt && ' · next '}
          {nextCheckAt && <Countdown to={nextCheckAt} />}
        </Quiet>
      )}
      <StepFailure error={check.error} />
      {error && (
        <Notice tone="bad" title="The last check failed, so more may be left than is listed">
          {error}
        </Notice>
      )}
      <ResourceTable
        label={`Cloud resources of ${leak.clusterName}`}
        columns={COLUMNS}
        resources={resources.toSorted((a, b) => Number(isLeaked(b)) - Number(isLeaked(a)))}
      />
      {isReading && <ScriptDialog leak={leak} onClose={() => setReading(false)} />}
    </>
  );
}
