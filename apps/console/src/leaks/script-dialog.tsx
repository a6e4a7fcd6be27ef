import { type Schemas, unwrap } from '@app/client';
import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { download } from '../ui/download.js';
import { Loaded } from '../ui/loaded.js';
import { ShellText } from './shell-text.js';

export function ScriptDialog({ leak, onClose }: { leak: Schemas['Leak']; onClose: () => void }): ReactNode {
  const query = useQuery({
    queryKey: ['teardown', leak.id],
    queryFn: () =>
      unwrap(api.GET('/v1/admin/leaks/{id}/teardown', { params: { path: { id: leak.id } }, parseAs: 'text' })),
    // What is downloaded must be what was read.
    staleTime: 'static',
    gcTime: 0,
  });
  return (
    <Modal opened size="xl" title={`Teardown script for ${leak.clusterName}`} onClose={onClose}>
      <Loaded query={query}>
        {(script) => (
          <Stack>
            <Text size="sm">
              Read it before you run it with credentials that may delete. shootkeeper itself deletes nothing in a cloud.
            </Text>
            <ShellText label="Script" text={script} />
            <Group justify="flex-end">
              <Button onClick={() => download(`teardown-${leak.clusterName}.sh`, script)}>Download the script</Button>
            </Group>
          </Stack>
        )}
      </Loaded>
    </Modal>
  );
}
