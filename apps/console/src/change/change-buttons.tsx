import type { Cluster } from '@app/client';
import { Group } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { obstacleTo } from '../api/allowed-actions.js';
import { GuardedButton } from '../ui/buttons.js';
import { OperationDialog } from './operation-dialog.js';

export function ChangeButtons({ cluster }: { cluster: Cluster }): ReactNode {
  const navigate = useNavigate();
  const [isChoosing, setChoosing] = useState(false);
  if (cluster.closedAt) return null;
  return (
    <Group gap="xs">
      <GuardedButton variant="default" obstacle={obstacleTo(cluster, 'operations')} onClick={() => setChoosing(true)}>
        Run an operation
      </GuardedButton>
      <GuardedButton
        variant="default"
        obstacle={obstacleTo(cluster, 'update')}
        onClick={() => void navigate({ to: '/clusters/$id/change', params: { id: cluster.id } })}
      >
        Change
      </GuardedButton>
      {isChoosing && <OperationDialog cluster={cluster} onClose={() => setChoosing(false)} />}
    </Group>
  );
}
