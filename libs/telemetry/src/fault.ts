import { describeError } from './redact.js';

export const STORE_FAULTS = [
  'unreachable',
  'login_refused',
  'tls_failed',
  'read_only',
  'out_of_memory',
  'wrong_mode',
  'writes_refused',
] as const;
export const GARDEN_FAULTS = [
  'unreachable',
  'login_refused',
  'gardener_down',
  'throttled',
  'forbidden',
  'no_namespace',
  'another_garden',
] as const;
export type FaultKind = (typeof STORE_FAULTS)[number] | (typeof GARDEN_FAULTS)[number] | 'starting' | 'overdue';

/** Why work cannot be done. The open `/readyz` shows the message, so only `cause` may name a host. */
export class Fault extends Error {
  override readonly name = 'Fault';

  constructor(
    readonly kind: FaultKind,
    message: string,
    readonly remedy: string,
    cause?: unknown,
  ) {
    super(message, { cause });
  }
}

/** For logs and `doctor`, which may also show what caused a fault. */
export function describeFailure(error: unknown): string {
  return error instanceof Fault && error.cause
    ? `${error.message} (${describeError(error.cause)})`
    : describeError(error);
}

/** Node passes on OpenSSL's codes, such as `SELF_SIGNED_CERT_IN_CHAIN` and `ERR_SSL_WRONG_VERSION_NUMBER`. */
export function isTlsError(error: unknown): boolean {
  return /CERT|^ERR_(SSL|TLS)_|^UNABLE_TO_/.test(String((error as { code?: unknown } | null)?.code));
}
