export const STORE_FAULTS = [
  'unreachable',
  'login_refused',
  'tls_failed',
  'read_only',
  'out_of_memory',
  'wrong_mode',
  'writes_refused',
] as const;
export type StoreFaultKind = (typeof STORE_FAULTS)[number];

/** Why PostgreSQL or Redis cannot do our work. Open routes show the message, so only `cause` may name a host. */
export class StoreFault extends Error {
  override readonly name = 'StoreFault';

  constructor(
    readonly kind: StoreFaultKind,
    message: string,
    readonly remedy: string,
    cause?: unknown,
  ) {
    super(message, { cause });
  }
}

/** Node passes on OpenSSL's codes, such as `SELF_SIGNED_CERT_IN_CHAIN` and `ERR_SSL_WRONG_VERSION_NUMBER`. */
export function isTlsError(error: unknown): boolean {
  return /CERT|^ERR_(SSL|TLS)_|^UNABLE_TO_/.test(String((error as { code?: unknown } | null)?.code));
}
