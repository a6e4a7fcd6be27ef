import { ProblemError, type Schemas } from '@app/client';
import { Center, Loader } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { createContext, type ReactNode, use, useEffect, useState, useSyncExternalStore } from 'react';
import { CALLBACK_PATH, finishSignIn } from '../api/oidc.js';
import { meQuery } from '../api/queries.js';
import { SignIn, SignInCard } from './sign-in.js';
import { TenantChoice } from './tenant-choice.js';
import { onTokenChange, tokenState } from '../api/token.js';

const Me = createContext<Schemas['Principal'] | null>(null);

export function useMe(): Schemas['Principal'] {
  const me = use(Me);
  if (!me) throw new Error('useMe needs a SessionGate around it.');
  return me;
}

const WAITING = (
  <Center h="100dvh">
    <Loader role="status" aria-label="Signing in" />
  </Center>
);

/** A code works once, so it is sent once for each load of the page, however often React renders. */
const finishing = location.pathname === CALLBACK_PATH ? finishSignIn() : null;

function BackFromProvider(): ReactNode {
  const [failure, setFailure] = useState<Error>();
  useEffect(() => void finishing?.catch(setFailure), []);
  return failure ? <SignIn failure={failure} onSignedIn={() => location.replace('/')} /> : WAITING;
}

function Identified({ children }: { children: ReactNode }): ReactNode {
  const { data: me, error, refetch } = useQuery(meQuery);
  const grants = error instanceof ProblemError && (error.problem.grants as Schemas['Grant'][] | undefined);
  if (grants) {
    return (
      <SignInCard>
        <TenantChoice grants={grants} />
      </SignInCard>
    );
  }
  if (me) return <Me value={me}>{children}</Me>;
  return error ? <SignIn failure={error} onRetry={() => void refetch()} /> : WAITING;
}

/** Shows its children once the api has said who the token is, and the sign-in form until then. */
export function SessionGate({ children }: { children: ReactNode }): ReactNode {
  const { session, refused } = useSyncExternalStore(onTokenChange, tokenState);
  if (finishing) return <BackFromProvider />;
  return session ? (
    <Identified key={`${session.id} ${session.tenant}`}>{children}</Identified>
  ) : (
    <SignIn refused={refused} />
  );
}
