import { followEvents } from '@app/client';
import { useDocumentVisibility } from '@mantine/hooks';
import { useEffect, useState } from 'react';
import { api, queryClient } from './client.js';
import { sleep } from './sleep.js';

export type Connection = 'connecting' | 'live' | 'lost';

const GAP_MS = 1000;
const RESTART_MS = 5000;

/** The keys that are being refreshed, and whether each has gone stale again meanwhile. */
const refreshing = new Map<string, boolean>();

/** However many events come, what is on screen is fetched again once a second at most. */
async function refresh(queryKey: string[]): Promise<void> {
  const name = queryKey.join();
  const isRunning = refreshing.has(name);
  refreshing.set(name, true);
  if (isRunning) return;
  while (refreshing.get(name)) {
    // An answer that is on its way may be from before the event.
    await queryClient.refetchQueries({ queryKey, fetchStatus: 'fetching' }, { cancelRefetch: false });
    refreshing.set(name, false);
    await queryClient.invalidateQueries({ queryKey });
    await sleep(GAP_MS);
  }
  refreshing.delete(name);
}

async function follow(signal: AbortSignal, report: (connection: Connection) => void): Promise<void> {
  const onConnection = (connected: boolean): void => {
    report(connected ? 'live' : 'lost');
    // Whatever happened before the stream opened is read afresh, so nothing falls in between.
    if (connected) for (const key of ['fleet', 'cluster']) void refresh([key]);
  };
  while (!signal.aborted) {
    try {
      for await (const { transition } of followEvents(api, { signal, onConnection })) {
        const key = ['cluster', transition.clusterId];
        if (queryClient.getQueryState(key)) void refresh(key);
        void refresh(['fleet']);
      }
    } catch {
      // Such as an event id that a restored database does not know. The next stream starts from now.
      report('lost');
      await sleep(RESTART_MS);
    }
  }
}

/** Keeps the page current. A hidden tab lets go of its stream, since a browser has only six connections to a host. */
export function useLiveUpdates(): Connection {
  const [connection, setConnection] = useState<Connection>('connecting');
  const visibility = useDocumentVisibility();
  useEffect(() => {
    if (visibility === 'hidden') return;
    const stop = new AbortController();
    void follow(stop.signal, setConnection);
    return () => stop.abort();
  }, [visibility]);
  return connection;
}
