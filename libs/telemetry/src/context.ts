import { AsyncLocalStorage } from 'node:async_hooks';

export interface LogContext {
  requestId?: string;
  clusterId?: string;
  passId?: string;
}

const storage = new AsyncLocalStorage<LogContext>();

/** Adds these ids to every line that `work` logs, however deep, on top of those already set. */
export function withLogContext<T>(context: LogContext, work: () => T): T {
  return storage.run({ ...storage.getStore(), ...context }, work);
}

export function currentLogContext(): LogContext {
  return { ...storage.getStore() };
}
