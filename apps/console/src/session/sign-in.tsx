import { createClient, unwrap } from '@app/client';
import { Button, Center, Code, Divider, Group, Paper, PasswordInput, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle, useInputState } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import logo from '../shell/logo.svg';
import { Failure } from '../ui/loaded.js';
import { Notice } from '../ui/notice.js';
import { openApi, startSignIn } from '../api/oidc.js';
import { signIn } from '../api/token.js';

interface Props {
  refused?: boolean;
  /** Why the sign-in failed, or a stored token could not be checked. */
  failure?: Error;
  onRetry?: () => void;
  onSignedIn?: () => void;
}

export function SignInCard({ children }: { children: ReactNode }): ReactNode {
  useDocumentTitle('Sign in · shootkeeper');
  return (
    <Center component="main" mih="100dvh" p="md">
      <Paper withBorder p="xl" w="100%" maw={440} radius="lg">
        <Stack>
          <Group gap="sm" wrap="nowrap">
            <img src={logo} alt="" width={36} height={36} />
            <Title size="h3">Sign in to shootkeeper</Title>
          </Group>
          {children}
        </Stack>
      </Paper>
    </Center>
  );
}

function ProviderButton(): ReactNode {
  const start = useMutation({ mutationFn: startSignIn });
  return (
    <>
      {start.error && <Failure error={start.error} title="The sign-in could not start" />}
      <Button
        h="auto"
        py={10}
        styles={{ label: { whiteSpace: 'normal', lineHeight: 1.2 } }}
        loading={start.isPending}
        onClick={() => start.mutate()}
      >
        Continue with your identity provider
      </Button>
      <Divider label="or use a token" />
    </>
  );
}

export function SignIn({ refused, failure, onRetry, onSignedIn }: Props): ReactNode {
  const [typed, setTyped] = useInputState('');
  const { data: methods } = useQuery({ queryKey: ['sign-in'], queryFn: () => unwrap(openApi.GET('/v1/sign-in')) });
  const check = useMutation({
    mutationFn: async (token: string) => {
      const answer = await createClient({ url: location.origin, token }).GET('/v1/me');
      // Such a token is good. The tenant is chosen next.
      if (answer.error?.code !== 'tenant_required') await unwrap(answer);
      signIn({ token });
      onSignedIn?.();
    },
  });
  return (
    <SignInCard>
      {refused && check.isIdle && (
        <Notice tone="warn" role="alert" title="You are signed out">
          The token is not valid. It may have expired or been revoked.
        </Notice>
      )}
      {failure && <Failure error={failure} title="You are not signed in" onRetry={onRetry} />}
      {methods?.oidc && <ProviderButton />}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          check.mutate(typed.trim());
        }}
      >
        <Stack>
          <PasswordInput
            label="Token"
            description="It is kept until you close the console's last tab."
            value={typed}
            onChange={setTyped}
            error={check.error?.message}
            errorProps={{ role: 'alert' }}
            visibilityToggleButtonProps={{ 'aria-label': 'Show what is typed' }}
            autoComplete="off"
            autoFocus
            required
          />
          <Button type="submit" variant={methods?.oidc ? 'default' : 'filled'} loading={check.isPending}>
            Sign in
          </Button>
          <Text size="xs" c="dimmed">
            An admin makes tokens with <Code>shootkeeper token</Code>.
          </Text>
        </Stack>
      </form>
    </SignInCard>
  );
}
