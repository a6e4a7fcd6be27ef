import { type Schemas, unwrap } from '@app/client';
import { Group, Radio, Stack, Text, TextInput } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.js';
import { pausesQuery } from '../api/queries.js';
import { roleObstacle } from '../session/roles.js';
import { useMe } from '../session/session.js';
import { ConfirmDialog } from '../ui/confirm-dialog.js';
import { GuardedButton } from '../ui/guarded-button.js';
import { Loaded } from '../ui/loaded.js';
import { Panel, Quiet, Rows } from '../ui/page.js';
import { Ago } from '../ui/time.js';
import { LiftDialog } from './lift-dialog.js';
import { describePause, SCOPES } from './scopes.js';

type Pause = Schemas['Pause'];

function StartDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [scope, setScope] = useState('force');
  const [policy, setPolicy] = useState('');
  const [tenant, setTenant] = useState('');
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
        <TextInput
          label="Only this policy"
          placeholder="All"
          value={policy}
          onChange={(event) => setPolicy(event.target.value)}
        />
        <TextInput
          label="Only this tenant"
          placeholder="All"
          value={tenant}
          onChange={(event) => setTenant(event.target.value)}
        />
      </Group>
    </ConfirmDialog>
  );
}

export function PausesPanel(): ReactNode {
  const obstacle = roleObstacle(useMe(), 'operator');
  const [dialog, setDialog] = useState<Pause | 'start' | null>(null);
  const close = (): void => setDialog(null);
  const start = (
    <GuardedButton size="xs" variant="default" obstacle={obstacle} onClick={() => setDialog('start')}>
      Start a pause
    </GuardedButton>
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
                  <GuardedButton
                    size="xs"
                    variant="default"
                    flex="none"
                    obstacle={obstacle}
                    onClick={() => setDialog(pause)}
                  >
                    Lift
                  </GuardedButton>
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
