import type { Cluster } from '@app/client';
import { Group, NumberInput, Radio, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { obstacleTo, verdictOn } from '../api/allowed-actions.js';
import { ConfirmDialog } from '../ui/confirm-dialog.js';
import { Notice } from '../ui/notice.js';
import { Facts } from '../ui/page.js';
import { formatSeconds, formatUtc } from '../ui/words.js';
import { type ActionName, ACTIONS } from './actions.js';
import { Approvals } from './approvals.js';
import { type Answers, sendAction } from './send-action.js';

interface Props {
  cluster: Cluster;
  name: ActionName;
  finalizer?: string;
  onClose: () => void;
}

const TITLES: Partial<Record<ActionName, string>> = {
  kubeconfig: 'Kubeconfig for',
  remove_finalizer: 'Remove a finalizer from',
};

/** Whatever starts a deletion gets the safeguards of one, and says how long it can be called off. */
function lossOf(cluster: Cluster, name: ActionName): { what: string; title?: string } | undefined {
  const { retentionSeconds } = verdictOn(cluster, name);
  const what = ACTIONS[retentionSeconds === undefined ? name : 'delete'].loss;
  if (!retentionSeconds) return what ? { what } : undefined;
  const title = `It can be restored for ${formatSeconds(retentionSeconds)}`;
  return { title, what: `The cluster is hibernated now, and deleted when that time is up. ${what}` };
}

function outcomeOf({ name, deletion }: Cluster, action: ActionName): string {
  if (action === 'kubeconfig') return 'The kubeconfig is downloaded.';
  const { approvals = [], approvalsNeeded = 1 } = deletion ?? {};
  if (action === 'force' && approvalsNeeded > 1 && approvals.length < approvalsNeeded)
    return `Your approval is recorded. The force of ${name} has ${approvals.length} of ${approvalsNeeded}.`;
  return `${ACTIONS[action].verb} was accepted for ${name}.`;
}

export function ActionDialog({ cluster, name, finalizer, onClose }: Props): ReactNode {
  const { verb, effect } = ACTIONS[name];
  const { note, escalation, retentionSeconds } = verdictOn(cluster, name);
  const obstacle = obstacleTo(cluster, name);
  const loss = lossOf(cluster, name);
  const gardenerEnd = name === 'protect' && cluster.shoot?.expiresAt;
  const [grace, setGrace] = useState<string | number>('');
  const [access, setAccess] = useState<Answers['access']>('viewer');
  const run = async (reason: string): Promise<string> => {
    const gracePeriodSeconds = grace === '' ? undefined : Number(grace);
    return outcomeOf(await sendAction(cluster, name, { reason, finalizer, access, gracePeriodSeconds }), name);
  };
  return (
    <ConfirmDialog
      title={`${TITLES[name] ?? verb} ${cluster.name}`}
      verb={name === 'kubeconfig' ? 'Download' : verb}
      loss={loss && { ...loss, phrase: cluster.name }}
      needsReason={escalation}
      blocked={obstacle !== null}
      run={run}
      onClose={onClose}
    >
      <Text size="sm">
        {name === 'unprotect' && retentionSeconds !== undefined
          ? 'The cluster has expired, and only its protection keeps it. Unprotecting it deletes it.'
          : effect}
      </Text>
      <Facts
        facts={{
          Tenant: cluster.tenant,
          Namespace: cluster.namespace,
          Finalizer: finalizer,
          'Technical id': name === 'force' && cluster.shoot?.technicalId,
          Policy: retentionSeconds !== undefined && cluster.policy,
        }}
      />
      {name === 'force' && <Approvals cluster={cluster} />}
      {(obstacle ?? note) && <Notice tone="warn">{obstacle ?? note}</Notice>}
      {gardenerEnd && (
        <Notice tone="warn" title="Protection does not stop Gardener">
          A Quota ends this cluster&apos;s lifetime at {formatUtc(gardenerEnd)}, and Gardener then deletes it.
        </Notice>
      )}
      {name === 'delete' && (
        <NumberInput
          label="Grace period in seconds"
          description="How long Gardener may work before force is considered."
          placeholder="The policy's default"
          value={grace}
          onChange={setGrace}
          allowNegative={false}
          allowDecimal={false}
          hideControls
        />
      )}
      {name === 'kubeconfig' && (
        <Radio.Group
          label="Access, for one hour at most"
          value={access}
          onChange={(value) => setAccess(value === 'admin' ? 'admin' : 'viewer')}
        >
          <Group mt="xs">
            <Radio value="viewer" label="Read only" />
            <Radio value="admin" label="Admin" />
          </Group>
        </Radio.Group>
      )}
    </ConfirmDialog>
  );
}
