import type { ProblemDetails } from './types.js';

/** The api refused a request. Branch on `code`; `message` is for people. */
export class ProblemError extends Error {
  override readonly name = 'ProblemError';
  readonly status: number;
  readonly code: string;

  constructor(
    readonly problem: ProblemDetails,
    readonly retryAfterSeconds?: number,
  ) {
    super(problem.detail);
    this.status = problem.status;
    this.code = problem.code;
  }
}

/** No answer came. The request may have been carried out all the same. */
export class ConnectionError extends Error {
  override readonly name = 'ConnectionError';

  constructor(url: string, cause: unknown) {
    // Node hides the reason, such as ECONNREFUSED, behind "fetch failed".
    const { message, cause: inner } = Object(cause) as {
      message?: string;
      cause?: { code?: string; message?: string };
    };
    super(`Cannot reach shootkeeper at ${url}: ${inner?.code ?? inner?.message ?? message}`, { cause });
  }
}

export interface Answer<T> {
  data?: T;
  error?: unknown;
  response: Response;
}

function isProblem(body: unknown): body is ProblemDetails {
  const { code, detail, status } = Object(body) as Partial<ProblemDetails>;
  return typeof code === 'string' && typeof detail === 'string' && typeof status === 'number';
}

/** What something else in the way, such as a proxy, answered. */
export function unexpectedAnswer({ status, statusText, url }: Response): ProblemDetails {
  const detail = `${url} answered ${status} ${statusText}, but not as shootkeeper does. Check the URL and any proxy.`;
  return { type: 'about:blank', title: statusText, status, code: 'unexpected_answer', detail };
}

/** Gives the body of a successful answer, and throws a `ProblemError` for any other. */
export async function unwrap<T>(call: Answer<T> | Promise<Answer<T>>): Promise<T> {
  const { data, error, response } = await call;
  if (response.ok) return data as T;
  const retryAfterSeconds = Number(response.headers.get('retry-after')) || undefined;
  throw new ProblemError(isProblem(error) ? error : unexpectedAnswer(response), retryAfterSeconds);
}
