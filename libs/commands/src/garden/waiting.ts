import { AsyncLocalStorage } from 'node:async_hooks';
import { currentRequester } from '@app/gardener';

/** What the transaction under way has been restarted for already. */
const awaitedBefore = new AsyncLocalStorage<Set<unknown>>();

class MustWait extends Error {
  constructor(readonly answer: Promise<void>) {
    super('The transaction must wait for the garden');
  }
}

/**
 * Runs a transaction that may need an answer from the garden. If it would have to wait, it rolls back, and starts again once
 * the answer is there. So a slow garden uses up no database connection.
 */
export async function restartingAfterWaits<T>(transaction: () => Promise<T>): Promise<T> {
  const awaited = new Set();
  for (;;) {
    try {
      return await awaitedBefore.run(awaited, transaction);
    } catch (error) {
      if (!(error instanceof MustWait)) throw error;
      await waitForGarden(error, error.answer);
    }
  }
}

/** Throws if the caller has hung up meanwhile. A transaction restarts only once for each `subject`, so it always ends. */
export async function waitForGarden(subject: unknown, answer: Promise<void>): Promise<void> {
  const awaited = awaitedBefore.getStore();
  if (awaited?.has(subject)) return;
  if (awaited?.add(subject)) throw new MustWait(answer);
  await answer;
  currentRequester().hungUp?.throwIfAborted();
}
