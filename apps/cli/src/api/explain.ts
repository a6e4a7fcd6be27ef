import { ConnectionError, ProblemError, type ProblemDetails } from '@app/client';
import { Refusal, UsageError } from '../errors.js';
import { oneLine, tell } from '../terminal/text.js';

/** The api words its advice for HTTP callers. This is the same advice as a command. */
const ADVICE: Partial<Record<string, string>> = {
  unauthenticated: 'Check SHOOTKEEPER_TOKEN. If it is not set, run `shootkeeper login`.',
  tenant_required: 'With `shootkeeper login`, pick one with --tenant, or set SHOOTKEEPER_TENANT.',
  deletion_protected: '`shootkeeper unprotect CLUSTER` turns the protection off.',
  force_not_allowed: '`shootkeeper why CLUSTER` shows every check.',
};

export function isExpected(error: unknown): error is Error {
  return [ProblemError, ConnectionError, Refusal, UsageError].some((kind) => error instanceof kind);
}

export function explain(error: Error): string {
  if (error instanceof ProblemError) return explainProblem(error.problem);
  if (error instanceof ConnectionError) return `${error.message}. Check SHOOTKEEPER_URL, and that the api is up.`;
  return error.message;
}

/** Also takes the error of one item of a batch, which has only a code and a detail. */
export function explainProblem(problem: Pick<ProblemDetails, 'code' | 'detail'> & Partial<ProblemDetails>): string {
  const { status = 0, code, detail, errors = [], requestId } = problem;
  const lines =
    errors.length > 0
      ? [`The request is not valid (${code}):`, ...errors.map(({ path, message }) => `  ${path || 'body'}: ${message}`)]
      : [`${detail} (${code})`];
  const advice = status >= 500 && requestId ? `The api's log has more under ${requestId}.` : ADVICE[code];
  return [...lines, ...(advice ? [advice] : [])].map(oneLine).join('\n');
}

/** For one item among several: says why it failed, lets the others go on, and makes the command exit with 1. */
export function reportFailure(subject: string, why: string): void {
  tell(`shootkeeper: ${oneLine(subject)}: ${why}`);
  process.exitCode = 1;
}

/** Gives the results of those that succeeded. The failure of an only item is the command's own. */
export async function tryEach<Item, Result>(
  items: Item[],
  nameOf: (item: Item) => string,
  act: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    try {
      results.push(await act(item));
    } catch (error) {
      if (items.length === 1 || !isExpected(error) || error instanceof ConnectionError) throw error;
      reportFailure(nameOf(item), explain(error));
    }
  }
  return results;
}
