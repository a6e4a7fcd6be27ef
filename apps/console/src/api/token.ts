const KEY = 'shootkeeper.token';

export interface TokenState {
  token: string | null;
  /** The api stopped accepting the last token. */
  refused?: boolean;
}

type Message = { type: 'ask' } | { type: 'offer' | 'signed-out'; token: string };

// The token lives in sessionStorage, so it ends with the browser's tabs. A new tab gets it from an open one.
const otherTabs = new BroadcastChannel(KEY);
const tell = (message: Message): void => otherTabs.postMessage(message);
const listeners = new Set<() => void>();
let state: TokenState = { token: sessionStorage.getItem(KEY) };

export const tokenState = (): TokenState => state;

export function onTokenChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function setToken(token: string | null, refused = false): void {
  if (token === state.token) return;
  if (token) sessionStorage.setItem(KEY, token);
  else sessionStorage.removeItem(KEY);
  state = { token, refused };
  listeners.forEach((listener) => listener());
}

export function signOutOfEveryTab(): void {
  if (state.token) tell({ type: 'signed-out', token: state.token });
  setToken(null);
}

/** A fragment never reaches a server or its logs, and this takes it out of the address bar at once. */
function takeTokenFromLink(): void {
  const token = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B')).get('token');
  if (token === null) return;
  history.replaceState(history.state, '', location.pathname + location.search);
  setToken(token || null);
}

otherTabs.onmessage = ({ data }: MessageEvent<Message>) => {
  if (data.type === 'ask' && state.token) tell({ type: 'offer', token: state.token });
  if (data.type === 'offer' && !state.token && !state.refused) setToken(data.token);
  if (data.type === 'signed-out' && data.token === state.token) setToken(null);
};
addEventListener('hashchange', takeTokenFromLink);
takeTokenFromLink();
if (!state.token) tell({ type: 'ask' });
