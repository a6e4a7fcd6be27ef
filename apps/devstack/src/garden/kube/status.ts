import { STATUS_CODES } from 'node:http';

const REASONS: Record<number, string> = { 410: 'Expired', 422: 'Invalid', 500: 'InternalError', 504: 'Timeout' };

/** The body of a Kubernetes error reply. */
export function failure(code: number, message: string, details?: object): object {
  const reason = REASONS[code] ?? STATUS_CODES[code]?.replaceAll(' ', '');
  return { kind: 'Status', apiVersion: 'v1', metadata: {}, status: 'Failure', message, reason, details, code };
}

/** A refusal with an HTTP status, whether we got it or give it. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly details?: object,
  ) {
    super(message);
  }
}

/** For `.catch`: swallows a refusal with one of these statuses. */
export function ignoring(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof ApiError && statuses.includes(error.status)) return undefined;
    throw error;
  };
}

export function failureOf(error: unknown): { code: number; body: object } {
  const refusal = error instanceof ApiError ? error : new ApiError(500, `Internal error occurred: ${String(error)}`);
  return { code: refusal.status, body: failure(refusal.status, refusal.message, refusal.details) };
}
