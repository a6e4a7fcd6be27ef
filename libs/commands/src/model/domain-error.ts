import { type FieldError, summarize } from '@app/contract';

const MAX_FAULTS = 100;

export type ErrorKind = 'invalid' | 'forbidden' | 'not_found' | 'conflict' | 'stale' | 'unavailable';

/** A refusal in no protocol's terms. Each way in, such as the REST API, turns it into an answer of its own. */
export class DomainError extends Error {
  override readonly name = 'DomainError';

  constructor(
    readonly kind: ErrorKind,
    readonly code: string,
    message: string,
    readonly extra: Record<string, unknown> = {},
  ) {
    super(message);
  }

  static invalid(errors: FieldError[]): DomainError {
    return new DomainError('invalid', 'invalid', summarize(errors), { errors });
  }

  static invalidField(path: string, message: string): DomainError {
    return DomainError.invalid([{ path, message }]);
  }

  static forbidden(message: string, code = 'forbidden', extra?: Record<string, unknown>): DomainError {
    return new DomainError('forbidden', code, message, extra);
  }

  static notFound(message: string): DomainError {
    return new DomainError('not_found', 'not_found', message);
  }

  static conflict(code: string, message: string, extra?: Record<string, unknown>): DomainError {
    return new DomainError('conflict', code, message, extra);
  }
}

/** A field is named once, with the first of its faults. */
export function refuseAny(faults: FieldError[]): void {
  const firsts = [...Map.groupBy(faults, ({ path }) => path).values()].map(([first]) => first as FieldError);
  if (firsts.length > 0) throw DomainError.invalid(firsts.slice(0, MAX_FAULTS));
}
