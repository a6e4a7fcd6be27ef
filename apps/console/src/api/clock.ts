import { useSyncExternalStore } from 'react';

/** A `Date` header has whole seconds and takes time to arrive, so a smaller difference says nothing. */
const NOTICEABLE_MS = 3000;

let skewMs = 0;
let now = Date.now();
const listeners = new Set<() => void>();

/** Countdowns follow the api's clock, so that a laptop that is minutes off does not promise time that is not there. */
export function noteServerTime(header: string | null): void {
  const difference = Date.parse(header ?? '') - Date.now();
  if (!Number.isNaN(difference)) skewMs = Math.abs(difference) > NOTICEABLE_MS ? difference : 0;
  now = Date.now() + skewMs;
}

setInterval(() => {
  now = Date.now() + skewMs;
  listeners.forEach((listener) => listener());
}, 1000);

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Reads a value off the clock each second, and renders again only when that value changes. */
export function useClock<T extends string | number | boolean>(read: (now: number) => T): T {
  return useSyncExternalStore(subscribe, () => read(now));
}

export const serverNow = (): number => now;
