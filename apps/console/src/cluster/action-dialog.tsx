import type { Cluster } from '@app/client';
import { Group, NumberInput, Radio, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { policyQuery } from '../api/queries.js';
import { useMe } from '../session/session.js';
import { ConfirmDialog } from '../ui/confirm-dialog.js';
import { Facts } from '../ui/page.js';
import { formatSeconds } from '../ui/words.js';
import { type ActionName, ACTIONS } from './actions.js';
import { type Answers, sendAction } from './send-action.js';

interface Props {
  cluster: Cluster;
  name: ActionName;
  finalizer?: string;
  onClose: () => void;
}

/** Only an admin may read a policy, so others are told to assume the worst. */
function Retention({ policy }: { policy: string }): ReactNode {
  const { data } = useQuery({ ...policyQuery(policy), enabled: ['admin', 'operator'].includes(useMe().role) });
  if (!data) return `${policy}. Unless it has retention, deletion starts at once.`;
  if (!data.retentionSeconds) return `${policy}. It has no retention, so deletion starts at once.`;
  return `${policy}. A cluster that has come up can be restored for ${formatSeconds(data.retentionSeconds)}.`;
}

export function ActionDialog({ cluster, name, finalizer, onClose }: Props): ReactNode {
  const { verb, effect, loss, role } = ACTIONS[name];
  const [grace, setGrace] = useState<string | number>('');
  const [access, setAccess] = useState<Answers['access']>('viewer');
  const run = async (reason: string): Promise<string> => {
    await sendAction(cluster, name, {
      reason,
      finalizer,
      access,
      gracePeriodSeconds: grace === '' ? undefined : Number(grace),
    });
    return name === 'kubeconfig' ? 'The kubeconfig is downloaded.' : `${verb} was accepted for ${cluster.name}.`;
  };
  const titles: Partial<Record<ActionName, string>> = {
    kubeconfig: 'Kubeconfig for',
    remove_finalizer: 'Remove a finalizer from',
  };
  return (
    <ConfirmDialog
      title={`${titles[name] ?? verb} ${cluster.name}`}
      verb={name === 'kubeconfig' ? 'Download' : verb}
      loss={loss ? { what: loss, phrase: cluster.name } : undefined}
      needsReason={role !== 'provisioner'}
      run={run}
      onClose={onClose}
    >
      <Text size="sm">{effect}</Text>
      <Facts
        facts={{
          Tenant: cluster.tenant,
          Namespace: cluster.namespace,
          Finalizer: finalizer,
          'Technical id': name === 'force' && cluster.shoot?.technicalId,
          Policy: name === 'delete' && <Retention policy={cluster.policy} />,
        }}
      />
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
