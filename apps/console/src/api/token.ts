const KEY = 'shootkeeper.session';

export interface Credentials {
  token: string;
  /** These two come with a sign-in through the identity provider. */
  refreshToken?: string | null;
  renewAt?: number;
}

interface Session extends Credentials {
  /** The first token. It names the session across renewals and tabs. */
  id: string;
  /** For someone who has roles in several tenants. Each tab has its own. */
  tenant?: string | null;
}

export interface TokenState {
  session: Session | null;
  /** The api stopped accepting the last token. */
  refused?: boolean;
}

type Message = { type: 'ask' } | { type: 'offer' | 'renewed' | 'signed-out'; session: Session };

// The token lives in sessionStorage, so it ends with the browser's tabs. A new tab gets it from an open one.
const otherTabs = new BroadcastChannel(KEY);
const tell = (message: Message): void => otherTabs.postMessage(message);
const listeners = new Set<() => void>();
let state: TokenState = { session: JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as Session | null };

export const tokenState = (): TokenState => state;

/** Tells when the caller becomes someone else. A renewal is no such change. */
export function onTokenChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function setSession(session: Session | null, refused = false): void {
  if (session) sessionStorage.setItem(KEY, JSON.stringify(session));
  else sessionStorage.removeItem(KEY);
  state = { session, refused };
  listeners.forEach((listener) => listener());
}

export function signIn(credentials: Credentials): void {
  if (credentials.token !== state.session?.token) setSession({ ...credentials, id: credentials.token });
}

export function chooseTenant(tenant: string | null): void {
  if (state.session) setSession({ ...state.session, tenant });
}

function takeRenewal({ id, token, refreshToken, renewAt }: Session): void {
  if (state.session?.id !== id) return;
  sessionStorage.setItem(KEY, JSON.stringify(Object.assign(state.session, { token, refreshToken, renewAt })));
}

export function renewInEveryTab(session: Session): void {
  takeRenewal(session);
  tell({ type: 'renewed', session });
}

export const signOutAsRefused = (): void => setSession(null, true);

export function signOutOfEveryTab(): void {
  if (state.session) tell({ type: 'signed-out', session: state.session });
  setSession(null);
}

/** A fragment never reaches a server or its logs, and this takes it out of the address bar at once. */
function takeTokenFromLink(): void {
  const token = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B')).get('token');
  if (token === null) return;
  history.replaceState(history.state, '', location.pathname + location.search);
  if (token) signIn({ token });
  else setSession(null);
}

otherTabs.onmessage = ({ data }: MessageEvent<Message>) => {
  if (data.type === 'ask' && state.session) tell({ type: 'offer', session: state.session });
  if (data.type === 'offer' && !state.session && !state.refused) setSession(data.session);
  if (data.type === 'renewed') takeRenewal(data.session);
  if (data.type === 'signed-out' && data.session.id === state.session?.id) setSession(null);
};
addEventListener('hashchange', takeTokenFromLink);
takeTokenFromLink();
if (!state.session) tell({ type: 'ask' });
