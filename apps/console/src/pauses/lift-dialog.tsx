import { unwrap } from '@app/client';
import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { pausesQuery } from '../api/queries.js';
import { ConfirmDialog } from '../ui/confirm-dialog.js';
import { Loaded } from '../ui/loaded.js';
import { describePause } from './scopes.js';

export function LiftDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const query = useQuery(pausesQuery);
  const pause = query.data?.find((each) => each.id === id);
  const run = async (): Promise<string> => {
    await unwrap(api.DELETE('/v1/admin/pauses/{id}', { params: { path: { id } } }));
    return 'The pause is lifted.';
  };
  return (
    <ConfirmDialog title="Lift this pause" verb="Lift" blocked={!pause} run={run} onClose={onClose}>
      <Loaded query={query}>
        {() => (
          <Text size="sm">
            {pause ? `${describePause(pause)} by ${pause.actor}: ${pause.reason}` : 'This pause is no longer on.'}
          </Text>
        )}
      </Loaded>
      <Text size="sm">
        Every step that waits for it will be sent, deletions and force included. To keep one cluster back, put it on
        hold first.
      </Text>
    </ConfirmDialog>
  );
}
