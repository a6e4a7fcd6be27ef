import { AsyncLocalStorage } from 'node:async_hooks';

/** One request's turn for large work. An idle connection keeps its last one, so it must not refer to the request's body. */
export interface LargeTurn {
  /** How many bytes the request may hold before it has its turn. Null once it has it. */
  readonly maxBytes: number | null;
  /** Resolves once the request has its turn. */
  take(): Promise<void>;
}

const storage = new AsyncLocalStorage<LargeTurn>();

/** Makes `turn` known to every read that `work` makes, however deep. */
export function withLargeTurn<T>(turn: LargeTurn, work: () => T): T {
  return storage.run(turn, work);
}

/**
 * For a read whose size is known only afterwards. A result of more than `maxBytes` is dropped, so `read` need give only its
 * size. It is read again in the request's turn for large work. So however many requests wait, they hold nothing.
 */
export function readInLargeTurn<T extends { bytes: number } | null | undefined>(
  read: (maxBytes: number | null) => Promise<T>,
): Promise<T> {
  const turn = storage.getStore();
  if (!turn || turn.maxBytes === null) return read(null);
  const { maxBytes } = turn;
  return read(maxBytes).then((result) =>
    result && result.bytes > maxBytes ? turn.take().then(() => read(null)) : result,
  );
}
