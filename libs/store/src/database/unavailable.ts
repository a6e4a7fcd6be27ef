/** Prisma's codes: cannot reach or log in, timed out, connection closed, none free, transaction expired, deadlock. */
const prismaCodes = /^P(100[0-3]|1008|101[017]|2024|2028|2034|2037)$/;
/** SQLSTATE: connection faults, resources exhausted, shutdown or timeout, a primary that became a standby, deadlock. */
const sqlStates = /^(08...|53...|57...|25P03|25006|40001|40P01)$/;
const adapterKinds = /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout|TooManyConnections|TlsConnectionError)$/;
/** pg gives these no code. */
const driverMessages =
  /^(Connection terminated|timeout exceeded when trying to connect|timeout expired|Client (has encountered a connection error|was closed) and is not queryable|Cannot use a pool after calling end)/;

interface Failure {
  code?: unknown;
  originalCode?: unknown;
  kind?: unknown;
  message?: unknown;
  cause?: unknown;
  clientVersion?: unknown;
  hasNoSession?: unknown;
  meta?: { driverAdapterError?: unknown };
}

export class DatabaseUnavailableError extends Error {
  override readonly name = 'DatabaseUnavailableError';
}

/** True if PostgreSQL could not be asked or did not answer, so that the same request may succeed later. */
export function isDatabaseUnavailable(error: unknown): boolean {
  if (error instanceof DatabaseUnavailableError) return true;
  if (typeof error !== 'object' || error === null) return false;
  const failure: Failure = error;
  return (
    failure.hasNoSession === true ||
    matches(prismaCodes, failure.code) ||
    matches(sqlStates, failure.originalCode ?? failure.code) ||
    matches(adapterKinds, failure.kind) ||
    matches(driverMessages, failure.message) ||
    // A socket's error counts only when Prisma passed it on: the garden and Redis have sockets too.
    (failure.clientVersion !== undefined && isSocketError(error)) ||
    isDatabaseUnavailable(failure.meta?.driverAdapterError ?? failure.cause)
  );
}

export function isSocketError(error: unknown): boolean {
  return matches(
    /^E(CONN[A-Z]+|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN)$/,
    (error as Failure | null)?.code,
  );
}

function matches(pattern: RegExp, value: unknown): boolean {
  return typeof value === 'string' && pattern.test(value);
}
