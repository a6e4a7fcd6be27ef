import { AsyncLocalStorage } from 'node:async_hooks';

/** Says that a request is about to hold this many bytes. Null means go ahead; otherwise wait for the promise first. */
type Announce = (bytes: number) => Promise<void> | null;

const storage = new AsyncLocalStorage<Announce>();

/** Makes `announce` known to every read that `work` makes, however deep. */
export function withLargeTurn<T>(announce: Announce, work: () => T): T {
  return storage.run(announce, work);
}

/**
 * For a read whose size is known only afterwards. If it turns out large and the request has no turn for large work, the
 * result is dropped and read again once it has one. So however many requests wait, they hold nothing.
 */
export function readInLargeTurn<T>(read: () => Promise<T>, bytesOf: (result: T) => number): Promise<T> {
  return read().then((result) => storage.getStore()?.(bytesOf(result))?.then(read) ?? result);
}
