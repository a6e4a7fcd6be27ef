import { STATUS_CODES } from 'node:http';
import { DomainError, type ErrorKind } from '@app/commands';
import { type FieldError, type ItemError, type ProblemDetails, summarize } from '@app/contract';

const STATUS: Record<ErrorKind, number> = {
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  stale: 412,
  invalid: 422,
  unavailable: 503,
};

/** A refusal that reaches the caller as `application/problem+json`. `detail` says what to do. */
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

  static invalid(errors: FieldError[]): Problem {
    return new Problem(422, 'invalid', summarize(errors), { errors });
  }

  static invalidField(path: string, message: string): Problem {
    return Problem.invalid([{ path, message }]);
  }

  static notFound(detail: string): Problem {
    return new Problem(404, 'not_found', detail);
  }

  static forbidden(detail: string): Problem {
    return new Problem(403, 'forbidden', detail);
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
