import { createClient, ProblemError } from '@app/client';
import { QueryClient } from '@tanstack/react-query';
import { onTokenChange, setToken, tokenState } from './token.js';
import { noteServerTime } from './clock.js';

export const api = createClient({ url: location.origin, token: () => tokenState().token ?? '' });

api.use({
  onResponse({ request, response }) {
    noteServerTime(response.headers.get('date'));
    const isCurrent = request.headers.get('authorization') === `Bearer ${tokenState().token}`;
    if (response.status === 401 && isCurrent) setToken(null, true);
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
