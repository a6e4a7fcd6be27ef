import { createClient, unwrap } from '@app/client';
import { Button, Center, Code, Group, Paper, PasswordInput, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import logo from '../shell/logo.svg';
import { Failure } from '../ui/loaded.js';
import { Notice } from '../ui/notice.js';
import { setToken } from '../api/token.js';

interface Props {
  refused?: boolean;
  /** Why a stored token could not be checked. */
  failure?: Error;
  onRetry?: () => void;
}

export function SignIn({ refused, failure, onRetry }: Props): ReactNode {
  useDocumentTitle('Sign in · shootkeeper');
  const [typed, setTyped] = useState('');
  const check = useMutation({
    mutationFn: (token: string) => unwrap(createClient({ url: location.origin, token }).GET('/v1/me')),
    onSuccess: (_me, token) => setToken(token),
  });
  return (
    <Center component="main" mih="100dvh" p="md">
      <Paper withBorder p="xl" w="100%" maw={440} radius="lg">
        <form
          onSubmit={(event) => {
            event.preventDefault();
            check.mutate(typed.trim());
          }}
        >
          <Stack>
            <Group gap="sm" wrap="nowrap">
              <img src={logo} alt="" width={36} height={36} />
              <Title size="h3">Sign in to shootkeeper</Title>
            </Group>
            {refused && check.isIdle && (
              <Notice tone="warn" role="alert" title="You are signed out">
                The token is not valid. It may have expired or been revoked.
              </Notice>
            )}
            {failure && <Failure error={failure} onRetry={onRetry} />}
            <PasswordInput
              label="Token"
              description="It is kept until you close the console's last tab."
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
              error={check.error?.message}
              errorProps={{ role: 'alert' }}
              visibilityToggleButtonProps={{ 'aria-label': 'Show what is typed' }}
              autoComplete="off"
              autoFocus
              required
            />
            <Button type="submit" loading={check.isPending}>
              Sign in
            </Button>
            <Text size="xs" c="dimmed">
              An admin makes tokens with <Code>shootkeeper token</Code>. Where OIDC is set up, its tokens work too.
            </Text>
          </Stack>
        </form>
      </Paper>
    </Center>
  );
}
