import { spawn } from 'node:child_process';
import { constants } from 'node:os';

/** A problem that the user can mend. Its message is all that is shown. */
export class SetupError extends Error {}

class Interrupted extends Error {
  constructor(signal) {
    super(signal);
    this.exitCode = exitCodeFor(signal);
  }
}

/** Gives the result of the work, or ends the process with no stack trace if the user can mend its failure. */
export async function exitOnSetupError(work) {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Interrupted) process.exit(error.exitCode);
    if (!(error instanceof SetupError)) throw error;
    console.error(error.message);
    process.exit(1);
  }
}

const FORWARDED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const HEARTBEAT_MS = 15_000;

const exitCodeFor = (signal) => 128 + constants.signals[signal];

/** Progress goes to stderr, so that the command's own output can be piped. */
export const report = (message) => console.error(`[setup] ${message}`);

/** Starts the child and waits for it, passing on the signals that we get meanwhile. */
function supervise(start) {
  let received;
  const forward = (signal) => child.kill((received = signal));
  // A signal between the start and these listeners would end the launcher and leave the child running.
  for (const signal of FORWARDED_SIGNALS) process.on(signal, forward);
  const child = start();
  return new Promise((resolve, reject) => {
    child.once('error', (error) => reject(new SetupError(`Cannot run ${child.spawnfile}: ${error.message}`)));
    child.once('close', (code, signal) => resolve({ exitCode: code ?? exitCodeFor(signal), received }));
  }).finally(() => FORWARDED_SIGNALS.forEach((signal) => process.off(signal, forward)));
}

/** Runs a command on this terminal and gives its exit code. */
export async function run(command, args) {
  return (await supervise(() => spawn(command, args, { stdio: 'inherit' }))).exitCode;
}

/** Runs one step of the set-up. Its output is shown only if it fails. */
export async function step(title, command, args, { advice = '', ...options } = {}) {
  const started = performance.now();
  const elapsed = () => `${Math.round((performance.now() - started) / 1000)} s`;
  report(`${title} ...`);
  const heartbeat = setInterval(() => report(`  still at it after ${elapsed()}`), HEARTBEAT_MS);

  let output = '';
  const { exitCode, received } = await supervise(() => {
    const child = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    return child;
  }).finally(() => clearInterval(heartbeat));

  if (received) throw new Interrupted(received);
  if (exitCode !== 0) {
    const failure = `${title} failed: "${[command, ...args].join(' ')}" ended with exit code ${exitCode}.`;
    throw new SetupError([output.trim(), failure, advice].join('\n').trim());
  }
  report(`  done in ${elapsed()}`);
}
