import { ActionIcon, Button, Popover, Stack, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { LogOut, Moon, Sun, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { useMe } from '../session/session.js';
import { signOutOfEveryTab } from '../api/token.js';
import { TenantChoice } from '../session/tenant-choice.js';
import { Facts } from '../ui/page.js';
import { sleep } from '../api/sleep.js';

export function SchemeToggle(): ReactNode {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  return (
    <ActionIcon
      variant="default"
      size={30}
      aria-label={`Switch to ${other} colours`}
      onClick={() => setColorScheme(other)}
    >
      {other === 'dark' ? <Moon size={16} /> : <Sun size={16} />}
    </ActionIcon>
  );
}

/** Ends Bull Board's cookie too. The token is forgotten even if the api does not answer. */
async function signOut(): Promise<void> {
  // The request goes on after the wait, since aborting it could leave the cookie valid.
  const ended = api.DELETE('/v1/session').catch(() => undefined);
  await Promise.race([ended, sleep(2000)]);
  signOutOfEveryTab();
}

export function AccountMenu(): ReactNode {
  const { name, role, tenant, grants } = useMe();
  return (
    <Popover position="bottom-end" width={260} shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button variant="default" size="xs" maw={150} leftSection={<UserRound size={14} />}>
          {name}
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="sm">
          <Facts facts={{ Name: name, Role: role, Tenant: tenant ?? 'all' }} />
          {grants && <TenantChoice grants={grants} current={tenant} />}
          <Button variant="default" leftSection={<LogOut size={14} />} onClick={() => void signOut()}>
            Sign out
          </Button>
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
