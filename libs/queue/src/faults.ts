import { isTlsError, Fault, type FaultKind } from '@app/telemetry';
import type { RedisConnection } from './connection.js';

/** By the code that starts each of Redis's errors. */
const FAULTS: [codes: RegExp, kind: FaultKind, message: string, remedy: string][] = [
  [
    /^OOM\b/,
    'out_of_memory',
    'Redis is out of memory.',
    'Raise its maxmemory, or remove the keys of other programs. Work resumes by itself.',
  ],
  [/^READONLY\b/, 'read_only', 'Redis is a read-only replica.', 'Point REDIS_URL at the primary, or at its sentinels.'],
  [
    /^(CROSSSLOT|MOVED)\b/,
    'wrong_mode',
    'Redis runs in cluster mode, and REDIS_URL does not say so.',
    'Start REDIS_URL with redis+cluster://, or with rediss+cluster:// for TLS.',
  ],
  [/^(NOAUTH|WRONGPASS)\b/, 'login_refused', 'Redis refuses the login.', 'Check the user and password in REDIS_URL.'],
  [
    /^(NOPERM|MISCONF|NOREPLICAS|CLUSTERDOWN|ERR)\b/,
    'writes_refused',
    'Redis refuses to write.',
    "Check Redis's disk and replicas, that REDIS_URL has the right scheme, and that its user may run scripts.",
  ],
];

/** A Redis that misses a client certificate may say so, or may only reset the connection. */
const CLIENT_CERTIFICATE = 'If Redis demands a client certificate, add sslcert and sslkey.';

export function redisFault(failure: unknown): Fault {
  // A cluster says only that every node has failed.
  const error = (failure as { lastNodeError?: unknown } | undefined)?.lastNodeError ?? failure;
  if (isTlsError(error)) {
    const remedy =
      "Add sslrootcert=/path/to/ca.pem to REDIS_URL, and use a host name that the server's certificate has.";
    return new Fault('tls_failed', 'The TLS handshake with Redis fails.', `${remedy} ${CLIENT_CERTIFICATE}`, error);
  }
  const known = FAULTS.find(([codes]) => Error.isError(error) && codes.test(error.message));
  if (known) return new Fault(known[1], known[2], known[3], error);
  const remedy =
    'Check that it is up, and the host, port and password in REDIS_URL. TLS needs rediss://, and a private CA needs sslrootcert.';
  return new Fault('unreachable', 'Redis cannot be reached.', `${remedy} ${CLIENT_CERTIFICATE}`, error);
}

/**
 * Does what adding a job does: a script that writes to several keys. A Redis that is full, a replica, or a cluster's
 * node answers PING all the same.
 */
export async function tryToWrite(redis: RedisConnection, prefix: string): Promise<void> {
  const script = `for _, key in ipairs(KEYS) do
    local reply = redis.pcall('SET', key, 1, 'PX', 1000)
    if reply.err then return reply end
  end
  redis.call('DEL', unpack(KEYS))`;
  await redis.eval(script, 2, `${prefix}:probe:1`, `${prefix}:probe:2`).catch((error: unknown) => {
    throw redisFault(error);
  });
}
