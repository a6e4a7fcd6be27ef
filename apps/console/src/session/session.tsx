import { Center, Loader } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { createContext, type ReactNode, use, useSyncExternalStore } from 'react';
import { meQuery } from '../api/queries.js';
import type { Principal } from './roles.js';
import { SignIn } from './sign-in.js';
import { onTokenChange, tokenState } from '../api/token.js';

const Me = createContext<Principal | null>(null);

export function useMe(): Principal {
  const me = use(Me);
  if (!me) throw new Error('useMe needs a SessionGate around it.');
  return me;
}

function Identified({ children }: { children: ReactNode }): ReactNode {
  const { data: me, error, refetch } = useQuery(meQuery);
  if (me) return <Me value={me}>{children}</Me>;
  if (error) return <SignIn failure={error} onRetry={() => void refetch()} />;
  return (
    <Center h="100dvh">
      <Loader role="status" aria-label="Signing in" />
    </Center>
  );
}

/** Shows its children once the api has said who the token is, and the sign-in form until then. */
export function SessionGate({ children }: { children: ReactNode }): ReactNode {
  const { token, refused } = useSyncExternalStore(onTokenChange, tokenState);
  return token ? <Identified key={token}>{children}</Identified> : <SignIn refused={refused} />;
}
