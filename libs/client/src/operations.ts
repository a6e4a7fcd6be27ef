import type { Client } from './client.js';
import { unwrap } from './problems.js';
import { backOff, either, mayPass } from './retry.js';
import type { Operation } from './types.js';

export interface WaitOptions {
  /** Ends the wait by throwing its reason. `AbortSignal.timeout(ms)` makes a deadline. */
  signal?: AbortSignal;
  /** Called with each answer, about once a second, the last included. */
  onProgress?: (operation: Operation) => void;
  /** How long the api may be out of reach before the wait throws. The default is five minutes. */
  maxOutageMs?: number;
}

const ANSWER_MARGIN_MS = 30_000;

/**
 * Gives the operation once it has ended, however it ended: look at its `status`. The wait outlasts a restart of the
 * api. A stuck deletion does not end until someone acts, so give that wait a `signal`.
 */
export async function waitForOperation(client: Client, id: string, options: WaitOptions = {}): Promise<Operation> {
  const { signal, onProgress, maxOutageMs = 300_000 } = options;
  const waitSeconds = onProgress ? 1 : 30;
  let failures = 0;
  let failingSince = 0;
  for (;;) {
    signal?.throwIfAborted();
    const deadline = AbortSignal.timeout(waitSeconds * 1000 + ANSWER_MARGIN_MS);
    try {
      const params = { path: { id }, query: { waitSeconds } };
      const operation = await unwrap(client.GET('/v1/operations/{id}', { params, signal: either(signal, deadline) }));
      failures = 0;
      onProgress?.(operation);
      if (operation.status !== 'pending' && operation.status !== 'running') return operation;
    } catch (error) {
      signal?.throwIfAborted();
      if (failures === 0) failingSince = Date.now();
      if (!(mayPass(error) || deadline.aborted) || Date.now() - failingSince >= maxOutageMs) throw error;
      await backOff(++failures, error, signal);
    }
  }
}
