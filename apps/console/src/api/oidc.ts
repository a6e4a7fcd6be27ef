import { createClient, ProblemError, type Schemas, unwrap } from '@app/client';
import { type Credentials, renewInEveryTab, signIn, tokenState } from './token.js';
import { sleep } from './sleep.js';

export const CALLBACK_PATH = '/sign-in';

const PENDING = 'shootkeeper.sign-in';
const RETRY_MS = 10_000;
/** Time for the other tabs to hear of a renewal before one of them gets the lock. */
const HANDOVER_MS = 200;

export const openApi = createClient({ url: location.origin, token: '' });

interface Pending {
  checks: Schemas['SignInChecks'];
  returnTo: string;
}

function credentialsOf({ token, refreshToken, expiresInSeconds }: Schemas['SignIn']): Credentials {
  return { token, refreshToken, renewAt: Date.now() + expiresInSeconds * 750 };
}

/** Leaves for the identity provider. */
export async function startSignIn(): Promise<void> {
  const body = { redirectUri: location.origin + CALLBACK_PATH };
  const { url, checks } = await unwrap(openApi.POST('/v1/sign-in/start', { body }));
  const returnTo = location.pathname === CALLBACK_PATH ? location.origin : location.href;
  sessionStorage.setItem(PENDING, JSON.stringify({ checks, returnTo } satisfies Pending));
  location.assign(url);
}

/** Takes the identity provider's answer from the address, and goes on to the page that was first asked for. */
export async function finishSignIn(): Promise<void> {
  const callbackUrl = location.href;
  const pending = JSON.parse(sessionStorage.getItem(PENDING) ?? 'null') as Pending | null;
  sessionStorage.removeItem(PENDING);
  history.replaceState(null, '', CALLBACK_PATH);
  if (pending) {
    const body = { callbackUrl, checks: pending.checks };
    signIn(credentialsOf(await unwrap(openApi.POST('/v1/sign-in/finish', { body }))));
  }
  location.replace(pending?.returnTo ?? '/');
}

function dueSession(): ReturnType<typeof tokenState>['session'] {
  const { session } = tokenState();
  return session?.refreshToken && (session.renewAt ?? 0) <= Date.now() ? session : null;
}

async function renew(): Promise<void> {
  const session = dueSession();
  if (!session?.refreshToken) return;
  const renewed = await unwrap(
    openApi.POST('/v1/sign-in/renew', { body: { refreshToken: session.refreshToken } }),
  ).then(
    credentialsOf,
    // Either way the old token serves until it expires.
    (error: unknown) =>
      error instanceof ProblemError && error.status === 401
        ? { refreshToken: null }
        : { renewAt: Date.now() + RETRY_MS },
  );
  renewInEveryTab({ ...session, ...renewed });
  await sleep(HANDOVER_MS);
}

/** The token to send, renewed first if it is near its end. */
export async function currentToken(): Promise<string> {
  // A provider may end the session when a refresh token is used twice, so tabs take turns. Plain HTTP has no locks.
  if (dueSession() && isSecureContext) await navigator.locks.request(PENDING, renew);
  return tokenState().session?.token ?? '';
}
