import { STATUS_CODES } from 'node:http';
import { DomainError, type ErrorKind } from '@app/commands';
import type { ItemError, ProblemDetails } from '@app/contract';

const STATUS: Record<ErrorKind, number> = {
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  stale: 412,
  invalid: 422,
  unavailable: 503,
};

/**
 * A refusal as it reaches the caller, in `application/problem+json`. `detail` says what to do. Throw a `DomainError`
 * instead, unless the refusal belongs to the protocol, as a 401 or a 429 does.
 */
export class Problem extends Error {
  override readonly name = 'Problem';

  constructor(
    readonly status: number,
    readonly code: string,
    readonly detail: string,
    readonly extra: Record<string, unknown> = {},
  ) {
    super(detail);
  }

  static of({ kind, code, message, extra }: DomainError): Problem {
    return new Problem(STATUS[kind], code, message, extra);
  }

  toDetails(requestId: string): ProblemDetails {
    const { status, code, detail } = this;
    return {
      type: 'about:blank',
      title: STATUS_CODES[status] ?? 'Error',
      status,
      code,
      detail,
      ...this.extra,
      requestId,
    };
  }
}

/** The refusal of one item of a batch. Any other failure ends the whole request. */
export function itemErrorOf(error: unknown): ItemError {
  if (!(error instanceof DomainError)) throw error;
  return { code: error.code, detail: error.message };
}
