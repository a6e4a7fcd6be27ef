import { spawn, type ChildProcess } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { endWithThisProcess } from './watchdog.js';

export interface ProgramOptions {
  command: string;
  args?: string[];
  /** What messages call it. The default is the command. */
  name?: string;
  /** The whole environment. The default is this process's. */
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  user?: { uid: number; gid: number };
  /** Everything it prints is appended here. The last lines are kept in memory either way. */
  logFile?: string;
  /** Polled after each start until it gives true. Throwing counts as "not yet". */
  ready?: () => Promise<boolean>;
  readyTimeoutMs?: number;
  /** Asks it to shut down. The default is SIGTERM. */
  stopSignal?: NodeJS.Signals;
  /** Ends it at once. The default is SIGKILL. */
  killSignal?: NodeJS.Signals;
  /** Called when it ends after it was ready, unless `stop` or `kill` ended it. */
  onCrash?: (error: Error) => void;
}

/** An exit code, the signal that ended it, or why it could not start. */
type Outcome = number | string;

interface Run {
  child: ChildProcess;
  ended: Promise<Outcome>;
  outcome?: Outcome;
  endIsExpected: boolean;
}

const KEPT_CHARACTERS = 64_000;
const POLL_MS = 50;
const READY_TIMEOUT_MS = 120_000;
const STOP_TIMEOUT_MS = 30_000;

/** A child process that can be stopped and started again, and that never outlives this one. */
export class Program {
  readonly name: string;
  private run?: Run;
  private output = '';

  constructor(private readonly options: ProgramOptions) {
    this.name = options.name ?? basename(options.command);
  }

  get pid(): number | undefined {
    return this.running ? this.run?.child.pid : undefined;
  }

  get running(): boolean {
    return this.run !== undefined && this.run.outcome === undefined;
  }

  /** Resolves once it is ready. If it ends or takes too long, rejects with its last output. */
  async start(): Promise<void> {
    if (this.running) throw new Error(`${this.name} is already running.`);
    const run = this.spawn();
    const deadline = performance.now() + (this.options.readyTimeoutMs ?? READY_TIMEOUT_MS);
    while (!(await this.isReady()) || run.outcome !== undefined) {
      if (run.outcome !== undefined) throw this.failure(`ended before it was ready (${describe(run.outcome)})`);
      if (performance.now() > deadline) {
        await this.kill();
        throw this.failure('did not become ready in time');
      }
      await sleep(POLL_MS);
    }
    run.endIsExpected = false;
  }

  /** Runs it to its end and gives its output. Rejects unless the exit code is 0. */
  async finish(): Promise<string> {
    const outcome = await this.spawn().ended;
    if (outcome !== 0) throw this.failure(`failed (${describe(outcome)})`);
    return this.output;
  }

  /** Asks it to shut down, and kills it if it does not. Gives the exit code or signal; safe to repeat. */
  async stop(timeoutMs: number = STOP_TIMEOUT_MS): Promise<Outcome | undefined> {
    const impatience = setTimeout(() => this.signal('SIGKILL'), timeoutMs);
    const outcome = await this.end(this.options.stopSignal ?? 'SIGTERM');
    clearTimeout(impatience);
    return outcome;
  }

  async kill(): Promise<void> {
    await this.end(this.options.killSignal ?? 'SIGKILL');
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  freeze(): void {
    this.signal('SIGSTOP');
  }

  resume(): void {
    this.signal('SIGCONT');
  }

  tail(lines: number = 20): string {
    return this.output.trimEnd().split('\n').slice(-lines).join('\n');
  }

  private spawn(): Run {
    const { command, args = [], env = process.env, cwd, user, killSignal = 'SIGKILL', onCrash } = this.options;
    // Detached, so that a terminal's Ctrl-C reaches only us and we stop things in order.
    const child = spawn(command, args, { env, cwd, ...user, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    endWithThisProcess(child, killSignal);
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => this.record(text));
    }
    const ended = new Promise<Outcome>((resolve) => {
      child.once('error', (error: NodeJS.ErrnoException) =>
        resolve(error.code === 'ENOENT' ? `${command} is not on PATH` : error.message),
      );
      child.once('close', (code, signal) => resolve(code ?? String(signal)));
    }).then((outcome) => {
      run.outcome = outcome;
      if (!run.endIsExpected) onCrash?.(this.failure(`ended unexpectedly (${describe(outcome)})`));
      return outcome;
    });
    const run: Run = { child, ended, endIsExpected: true };
    this.run = run;
    return run;
  }

  private async end(signal: NodeJS.Signals): Promise<Outcome | undefined> {
    if (!this.run) return undefined;
    this.run.endIsExpected = true;
    this.signal(signal);
    this.resume();
    return this.run.ended;
  }

  private signal(signal: NodeJS.Signals): void {
    if (this.pid !== undefined) this.run?.child.kill(signal);
  }

  private async isReady(): Promise<boolean> {
    if (!this.options.ready) return this.pid !== undefined;
    return this.options.ready().catch(() => false);
  }

  private record(text: string): void {
    this.output = (this.output + text).slice(-KEPT_CHARACTERS);
    if (this.options.logFile) appendFileSync(this.options.logFile, text);
  }

  private failure(what: string): Error {
    const log = this.options.logFile ? ` Its log is ${this.options.logFile}.` : '';
    return new Error(`${this.name} ${what}.${log}\n${this.tail()}`.trimEnd());
  }
}

function describe(outcome: Outcome): string {
  return typeof outcome === 'number' ? `exit code ${outcome}` : outcome;
}

export async function startProgram(options: ProgramOptions): Promise<Program> {
  const program = new Program(options);
  await program.start();
  return program;
}

export function runProgram(options: ProgramOptions): Promise<string> {
  return new Program(options).finish();
}
