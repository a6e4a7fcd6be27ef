// npm run test:garden. It exits with 0 if no check failed, 1 if one did, 2 if it could not start, and 130 if interrupted.
import { writeFile } from 'node:fs/promises';
import { createInterface } from 'node:readline/promises';
import { GardenError, KubeconfigError } from '@app/gardener';
import { withDevGarden } from './dev-garden.js';
import { parseOptions, USAGE, UsageError, type Options, type Target } from './options.js';
import { Suite } from './suite.js';

let interruption = new AbortController();
let interruptedAt: number | undefined;

function interrupt() {
  // One Ctrl-C arrives several times, because npm and the launcher pass it on.
  if (performance.now() - (interruptedAt ?? -Infinity) < 1_000) return;
  interruptedAt = performance.now();
  interruption.abort();
}

async function confirm() {
  if (!process.stdin.isTTY) throw new UsageError('Nothing was created. Pass --yes to go on without being asked.');
  const prompt = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await prompt.question('Go on? [y/N] ', { signal: interruption.signal }).catch(() => '');
  prompt.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new UsageError('Nothing was created.');
}

async function check(target: Target, options: Options): Promise<number> {
  const suite = new Suite(target, options, {
    print: console.log,
    confirm: async () => options.yes || !options.target || confirm(),
    nextInterruption: () => (interruption = new AbortController()).signal,
  });
  if (interruptedAt === undefined) await suite.run();
  const { results } = suite;
  const count = (status: string) => results.filter((result) => result.status === status).length;
  const [passed, failed] = [count('passed'), count('failed')];
  console.log(
    `\nOf ${results.length} checks, ${passed} passed and ${failed} failed. The suite skipped ${count('skipped')}.`,
  );
  const exitCode = interruptedAt === undefined ? Math.min(failed, 1) : 130;
  // The counts have Jest's names, so that CI adds them to those of the other suites.
  const report = {
    success: exitCode === 0,
    numPassedTests: passed,
    numFailedTests: failed,
    numRuntimeErrorTestSuites: 0,
    results,
  };
  if (options.report) await writeFile(options.report, JSON.stringify(report, null, 2));
  return exitCode;
}

async function main(): Promise<number> {
  const options = parseOptions(process.argv.slice(2), process.env);
  if (options.help) return (console.log(USAGE), 0);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, interrupt);
  // A closed terminal or pipe must not end the process before it has cleaned up.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', interrupt);
  if (options.target) return check(options.target, options);
  console.log('Checking a dev garden. Pass --help to see how to check your own garden.');
  return withDevGarden((target) => check(target, options));
}

process.exitCode = await main().catch((error) => {
  if (![UsageError, KubeconfigError, GardenError].some((type) => error instanceof type)) throw error;
  console.error(error.message);
  return 2;
});
