import { CommanderError } from 'commander';
import { explain, isExpected } from './api/explain.js';
import { UsageError } from './errors.js';
import { tell } from './terminal/text.js';

/** These mean a fault in shootkeeper itself, so their stack is worth showing. */
const programmingErrors = [TypeError, ReferenceError, RangeError, SyntaxError];

/** Ends the process, since a start-up that failed half-way may have left connections open. */
export async function exitAfter(error: unknown): Promise<never> {
  // Commander has already printed its message.
  if (error instanceof CommanderError) return exit(error.exitCode === 0 ? 0 : 2);

  tell(`shootkeeper: ${isExpected(error) ? explain(error) : await describeUnexpected(error)}`);
  return exit(error instanceof UsageError ? 2 : 1);
}

async function describeUnexpected(error: unknown): Promise<string> {
  const { describeError, redactText } = await import('@app/telemetry');
  const stack = programmingErrors.some((kind) => error instanceof kind) && (error as Error).stack;
  return stack ? redactText(stack) : describeError(error);
}

async function exit(code: number): Promise<never> {
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
  process.exit(code);
}
