import { type Cluster, unwrap } from '@app/client';
import { NativeSelect, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { ConfirmDialog } from '../ui/confirm-dialog.js';

const TWO_STEPS = {
  credentials: 'all credentials',
  ca: 'the certificate authorities',
  'serviceaccount-key': 'the service account key',
};

/** What each operation does, by its name. Gardener judges whether a step of a rotation is in turn. */
function operationsFor({ shoot }: Cluster): Record<string, string> {
  const rotations = Object.entries(TWO_STEPS).flatMap(([name, what]) => [
    [
      `rotate-${name}-start`,
      `Start to rotate ${what}. Every node is replaced. The old ones work until you complete it.`,
    ],
    [`rotate-${name}-start-without-workers-rollout`, `Start to rotate ${what}. You then roll each pool yourself.`],
    [`rotate-${name}-complete`, `Finish rotating ${what}. Whatever still uses the old ones is locked out.`],
  ]);
  const pools = (shoot?.workers ?? []).flatMap(({ name }) => [
    [`rotate-rollout-workers=${name}`, `Replace the nodes of the pool ${name}, for a rotation that waits for it.`],
    [`rollout-workers=${name}`, `Replace the nodes of the pool ${name}.`],
  ]);
  return {
    reconcile: 'Gardener checks every part of the cluster against its spec, and repairs what differs.',
    maintain: 'Run the maintenance now. It can upgrade Kubernetes and machine images, and so replace nodes.',
    ...(Object.fromEntries([...rotations, ...pools]) as Record<string, string>),
    'rotate-etcd-encryption-key': 'Encrypt the secrets in etcd with a new key, and drop the old key.',
    'rotate-etcd-encryption-key-start': 'Start to rotate the key of etcd, on a Gardener that needs two steps for it.',
    'rotate-etcd-encryption-key-complete': 'Drop the old key of etcd, on a Gardener that needs two steps for it.',
    'rotate-observability-credentials': 'Replace the password of the monitoring dashboards.',
    'rotate-ssh-keypair': "Replace the nodes' SSH key. The key before it keeps working until the next rotation.",
  };
}

export function OperationDialog({ cluster, onClose }: { cluster: Cluster; onClose: () => void }): ReactNode {
  const [type, setType] = useInputState('reconcile');
  const operations = operationsFor(cluster);
  const run = async (): Promise<string> => {
    await unwrap(api.POST('/v1/clusters/{id}/operations', { params: { path: { id: cluster.id } }, body: { type } }));
    return `The operation ${type} was accepted for ${cluster.name}.`;
  };
  return (
    <ConfirmDialog title={`Run an operation on ${cluster.name}`} verb="Run" run={run} onClose={onClose}>
      <NativeSelect
        label="Gardener's operation"
        data={Object.keys(operations)}
        value={type}
        onChange={setType}
        data-autofocus
      />
      <Text size="sm" role="status">
        {operations[type]}
      </Text>
    </ConfirmDialog>
  );
}
