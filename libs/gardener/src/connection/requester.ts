import { AsyncLocalStorage } from 'node:async_hooks';

/** Whom the requests to the garden are for. */
export interface Requester {
  /** Tenants take turns at the rate limit. Work for no tenant, such as a watch's list, counts as one more. */
  tenant?: string;
  /** The lane of the requests that name none. */
  lane?: string;
  /** Aborts when nobody waits for the answer any more. The requests are then dropped, and reject with its reason. */
  hungUp?: AbortSignal;
}

const storage = new AsyncLocalStorage<Requester>();

/** Applies to every request that `work` makes, however deep, so that no caller can forget to pass it on. */
export function onBehalfOf<T>(requester: Requester, work: () => T): T {
  return storage.run(requester, work);
}

export function currentRequester(): Requester {
  return storage.getStore() ?? {};
}

/** For work whose result others use too. It neither waits behind its requester's backlog, nor ends when that one hangs up. */
export function forEveryone<T>(work: () => T): T {
  return onBehalfOf({ tenant: currentRequester().tenant, lane: 'shared' }, work);
}
