import { ConnectionError, ProblemError } from './problems.js';

const MAX_DELAY_MS = 5000;

/** Whether the same request may succeed later: the api is restarting, or something behind it is down. */
export function mayPass(error: unknown): boolean {
  return (
    error instanceof ConnectionError || (error instanceof ProblemError && [429, 502, 503, 504].includes(error.status))
  );
}

/** Waits longer after each failure in a row, with jitter so that clients do not all return at once. */
export function backOff(failures: number, error: unknown, signal?: AbortSignal): Promise<void> {
  const askedMs = error instanceof ProblemError ? (error.retryAfterSeconds ?? 0) * 1000 : 0;
  const delayMs = Math.max(askedMs, Math.min(MAX_DELAY_MS, 100 * 2 ** failures) * (0.5 + Math.random() / 2));
  return new Promise((resolve) => {
    const timer = setTimeout(finish, signal?.aborted ? 0 : delayMs);
    signal?.addEventListener('abort', finish);
    function finish(): void {
      clearTimeout(timer);
      signal?.removeEventListener('abort', finish);
      resolve();
    }
  });
}

export function either(signal: AbortSignal | undefined, other: AbortSignal): AbortSignal {
  return signal ? AbortSignal.any([signal, other]) : other;
}
