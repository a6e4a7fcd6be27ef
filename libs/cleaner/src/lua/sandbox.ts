import { once } from 'node:events';
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { JsonObject } from '@app/lifecycle';
import { LIBRARY } from './library.lua.js';
import { RUNTIME } from './runtime.lua.js';
import type { ThreadMessage, ThreadSetup } from './thread.js';
import { translateLua51 } from './translate.js';

export interface SandboxLimits {
  /** For one request, which gets `MILLISECONDS_PER_OBJECT` more for each object in it. */
  milliseconds: number;
  memoryBytes: number;
  outputChars: number;
}

const DEFAULT_LIMITS: SandboxLimits = { milliseconds: 5000, memoryBytes: 64 * 2 ** 20, outputChars: 8192 };
const MILLISECONDS_PER_OBJECT = 5;

export interface ScriptRequest {
  source: string;
  /** The function to call, and the global that is also its argument. */
  entry: string;
  argument: string;
  /** The fields to bring back from the table that it returns. */
  fields: string[];
  /** Of the objects in `resources`, bring back only what names them, which for a whole cluster's is far less. */
  namesOnly?: boolean;
  /** The globals of each call. */
  calls: JsonObject[];
}

type Answer = { results: JsonObject[]; error?: string; index?: number };

export class ScriptError extends Error {
  constructor(
    message: string,
    /** Which of the request's calls failed, if that is known. */
    readonly callIndex?: number,
  ) {
    super(message);
  }
}

const THREAD_FILE = new URL(`./thread${extname(import.meta.url)}`, import.meta.url);

/**
 * Runs Lua in a thread of its own, started at the first request. Only ending a thread stops every script:
 * Lua's own hooks can be caught by `pcall`, and do not fire inside a slow pattern match.
 * It takes one request at a time. Close it when done.
 */
export class Sandbox {
  private thread?: Worker;
  private printed = '';
  private readonly limits: SandboxLimits;

  constructor(private readonly options: { now: Date; signal?: AbortSignal; limits?: Partial<SandboxLimits> }) {
    this.limits = { ...DEFAULT_LIMITS, ...options.limits };
  }

  /** What the scripts have printed so far, cut off at the limit. */
  get output(): string {
    const { outputChars } = this.limits;
    return this.printed.length > outputChars ? `${this.printed.slice(0, outputChars)}\n[cut off]\n` : this.printed;
  }

  /** The syntax error of a script, with its line, or null. Runs none of it. */
  async syntaxErrorOf(source: string): Promise<string | null> {
    try {
      await this.run({ source, entry: '', argument: '', fields: [], calls: [] });
      return null;
    } catch (error) {
      if (error instanceof ScriptError) return error.message;
      throw error;
    }
  }

  /** One result for each call. Throws `ScriptError` if any call fails or a limit is reached. */
  async run(request: ScriptRequest): Promise<JsonObject[]> {
    const thread = this.thread ?? (await this.start());
    const objects = request.calls.flatMap((globals) => globals[request.argument]).length;
    thread.postMessage({ ...request, source: translateLua51(request.source) });
    const reply = await this.nextReply(thread, this.limits.milliseconds + objects * MILLISECONDS_PER_OBJECT);
    if (reply.type !== 'answer') throw this.outOfMemory();

    const { results, error, index } = JSON.parse(reply.json) as Answer;
    if (error === undefined) return results;
    if (error === 'not enough memory') throw this.outOfMemory(index);
    throw new ScriptError(error.replace(/^script:(\d+):/, 'line $1:'), index);
  }

  async close(): Promise<void> {
    const { thread } = this;
    this.thread = undefined;
    await thread?.terminate();
  }

  private outOfMemory(callIndex?: number): ScriptError {
    return new ScriptError(`it went over its memory limit of ${this.limits.memoryBytes / 2 ** 20} MiB`, callIndex);
  }

  private async start(): Promise<Worker> {
    const workerData: ThreadSetup = {
      ...this.limits,
      library: LIBRARY,
      runtime: RUNTIME,
      nowSeconds: Math.floor(this.options.now.getTime() / 1000),
    };
    const thread = new Worker(THREAD_FILE, { workerData, env: {}, execArgv: [] });
    this.thread = thread;
    // A thread that fails while nobody waits for it must not take the process along.
    thread.on('error', () => void this.close());
    thread.on('message', (message: ThreadMessage) => {
      if (message.type === 'print') this.printed += `${message.line}\n`;
      else thread.emit('reply', message);
    });
    await this.nextReply(thread);
    return thread;
  }

  private async nextReply(thread: Worker, milliseconds = 0): Promise<ThreadMessage> {
    const timeout = milliseconds > 0 ? AbortSignal.timeout(milliseconds) : undefined;
    const signal = AbortSignal.any([this.options.signal, timeout].filter((each) => each !== undefined));
    try {
      const [reply] = (await once(thread, 'reply', { signal })) as [ThreadMessage];
      return reply;
    } catch (error) {
      const cause = timeout?.aborted
        ? `it went over its time limit of ${(milliseconds / 1000).toFixed(1)} s`
        : `the Lua interpreter stopped: ${(error as Error).message}`;
      await this.close();
      this.options.signal?.throwIfAborted();
      throw new ScriptError(cause);
    }
  }
}
