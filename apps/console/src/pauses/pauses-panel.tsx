import { type Schemas, unwrap } from '@app/client';
import { Group, Radio, Stack, Text, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.js';
import { pausesQuery } from '../api/queries.js';
import { useRoleObstacle } from '../session/roles.js';
import { ConfirmDialog } from '../ui/confirm-dialog.js';
import { SmallButton } from '../ui/buttons.js';
import { Loaded } from '../ui/loaded.js';
import { Panel, Quiet, Rows } from '../ui/page.js';
import { Ago } from '../ui/time.js';
import { LiftDialog } from './lift-dialog.js';
import { describePause, SCOPES } from './scopes.js';

type Pause = Schemas['Pause'];

function StartDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [scope, setScope] = useState('force');
  const [policy, setPolicy] = useInputState('');
  const [tenant, setTenant] = useInputState('');
  const run = async (reason: string): Promise<string | undefined> => {
    const body = {
      scope: scope as Pause['scope'],
      reason,
      policy: policy.trim() || null,
      tenant: tenant.trim() || null,
    };
    const pause = await unwrap(api.POST('/v1/admin/pauses', { body }));
    if (pause.clusters > 0) return `${describePause(pause)}.`;
    notifications.show({
      color: 'yellow',
      autoClose: false,
      title: 'This pause stops nothing now',
      message: `${describePause(pause)}, which matches no cluster. Check the spelling. It does cover clusters that come later.`,
    });
    onClose();
    return undefined;
  };
  return (
    <ConfirmDialog title="Start a pause" verb="Pause" needsReason run={run} onClose={onClose}>
      <Radio.Group
        label="What waits"
        description="Requests are still accepted. A force that an operator or an admin asks for overrides every pause."
        value={scope}
        onChange={setScope}
      >
        <Stack gap="xs" mt="xs">
          {Object.entries(SCOPES).map(([value, { title, meaning }]) => (
            <Radio key={value} value={value} label={title} description={meaning} />
          ))}
        </Stack>
      </Radio.Group>
      <Group grow>
        <TextInput label="Only this policy" placeholder="All" value={policy} onChange={setPolicy} />
        <TextInput label="Only this tenant" placeholder="All" value={tenant} onChange={setTenant} />
      </Group>
    </ConfirmDialog>
  );
}

export function PausesPanel(): ReactNode {
  const obstacle = useRoleObstacle('operator');
  const [dialog, setDialog] = useState<Pause | 'start' | null>(null);
  const close = (): void => setDialog(null);
  const start = (
    <SmallButton obstacle={obstacle} onClick={() => setDialog('start')}>
      Start a pause
    </SmallButton>
  );
  return (
    <Panel title="Pauses" aside={start} order={2}>
      <Loaded query={useQuery(pausesQuery)}>
        {(pauses) =>
          pauses.length === 0 ? (
            <Text size="sm" c="dimmed">
              No pause is on.
            </Text>
          ) : (
            <Rows>
              {pauses.map((pause) => (
                <Group component="li" key={pause.id} wrap="nowrap" align="flex-start" justify="space-between">
                  <div>
                    <Text size="sm" fw={600} c="var(--warn)">
                      {describePause(pause)}
                    </Text>
                    {pause.reason}
                    <Quiet>
                      by {pause.actor}, <Ago at={pause.since} />
                    </Quiet>
                  </div>
                  <SmallButton flex="none" obstacle={obstacle} onClick={() => setDialog(pause)}>
                    Lift
                  </SmallButton>
                </Group>
              ))}
            </Rows>
          )
        }
      </Loaded>
      {dialog === 'start' ? <StartDialog onClose={close} /> : dialog && <LiftDialog id={dialog.id} onClose={close} />}
    </Panel>
  );
}
