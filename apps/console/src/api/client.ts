import { createClient, ProblemError } from '@app/client';
import { QueryClient } from '@tanstack/react-query';
import { onTokenChange, signOutAsRefused, tokenState } from './token.js';
import { currentToken } from './oidc.js';
import { noteServerTime } from './clock.js';

export const api = createClient({ url: location.origin, token: currentToken });

api.use({
  onRequest({ request }) {
    const tenant = tokenState().session?.tenant;
    if (tenant) request.headers.set('Shootkeeper-Tenant', encodeURIComponent(tenant));
  },
  onResponse({ request, response }) {
    noteServerTime(response.headers.get('date'));
    const isCurrent = request.headers.get('authorization') === `Bearer ${tokenState().session?.token}`;
    if (response.status === 401 && isCurrent) signOutAsRefused();
  },
});

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      // The api may be on this machine, or behind a VPN that the browser does not count as a network.
      networkMode: 'always',
      retry: (failures, error) => failures < 1 && !(error instanceof ProblemError && error.status < 500),
    },
    // Offline, a step must fail at once. It must never be sent by itself when the network returns.
    mutations: { networkMode: 'always' },
  },
});

onTokenChange(() => queryClient.clear());
