import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import type { JsonObject } from '@app/lifecycle';
import { GardenError } from '../garden-error.js';
import { objectAt, objectsAt, parseObject, textAt } from '../json-path.js';
import { METHODS, pathOf, type Call, type Verb } from './call.js';
import { dropIdleConnections, type Route, type RouteSource } from './endpoint.js';
import { exchange, readBody, readBodyUpTo, readLines, type Progress } from './exchange.js';
import { codeOf, refusalError, unansweredError, warningsOf } from './failures.js';
import { KubeconfigError } from './kubeconfig.js';
import { RateLimiter } from './rate-limiter.js';
import { currentRequester } from './requester.js';

export interface RequestRecord {
  verb: Verb;
  /** 0 when there was no answer. */
  status: number;
  /** Without the wait for the rate limit. For a watch, until it was accepted. */
  seconds: number;
}

export interface ApiClientOptions {
  /** Who answers, for error messages. */
  peer: string;
  qps: number;
  timeoutMs?: number;
  onRequest?: (record: RequestRecord) => void;
}

export type PageCall = Omit<Call, 'verb'> & { limit: number };

export interface Page {
  items: JsonObject[];
  next: string | null;
  /** How many objects of this size fit in a page. */
  nextLimit: number;
  resourceVersion: string;
}

/** One try at a call, from the wait for its turn to the end of the answer. */
interface CallAttempt extends Progress {
  abort: AbortController;
  route?: Route;
  timer?: NodeJS.Timeout;
  status: number;
}

const DEFAULT_TIMEOUT_MS = 8000;
const MAX_PAGE_BYTES = 4 * 1024 * 1024;

/** JSON requests to one Kubernetes API server, with a rate limit and a deadline. Every failure is a GardenError. */
export class ApiClient {
  private readonly limiter: RateLimiter;
  private readonly underWay = new Set<AbortController>();
  private closed = false;

  constructor(
    private readonly routes: RouteSource,
    private readonly options: ApiClientOptions,
  ) {
    this.limiter = new RateLimiter(options.qps);
  }

  async send(call: Call): Promise<JsonObject> {
    return (await this.sendForHeaders(call)).body;
  }

  sendForHeaders(call: Call): Promise<{ body: JsonObject; headers: IncomingHttpHeaders }> {
    return this.perform(call, async (response) => {
      const body = parseObject(await readBody(response));
      if (!body) throw this.unexpected(call, 'JSON');
      return { body, headers: response.headers };
    });
  }

  /** Kubernetes bounds a page only by its count, so one that turns out too large is asked for again with fewer items. */
  async page({ limit, ...call }: PageCall): Promise<Page> {
    const list: Call = { ...call, verb: 'list', query: { ...call.query, limit } };
    const text = await this.perform(list, (response) =>
      limit > 1 ? readBodyUpTo(response, MAX_PAGE_BYTES) : readBody(response),
    );
    if (text === null) return this.page({ ...call, limit: Math.ceil(limit / 8) });
    const body = parseObject(text);
    // Anything else would read as an empty list.
    if (!Array.isArray(body?.items) && body?.items !== null) throw this.unexpected(list, 'a list');
    const items = objectsAt(body, 'items');
    return {
      items,
      nextLimit: Math.ceil((0.75 * MAX_PAGE_BYTES * (items.length || limit)) / text.length),
      next: textAt(body, 'metadata', 'continue') ?? null,
      resourceVersion: textAt(body, 'metadata', 'resourceVersion') ?? '',
    };
  }

  /** Follows a watch until the server ends it. Fails on an ERROR event, and after `silenceMs` without a word. */
  watch(
    call: Call,
    listener: { silenceMs: number; onOpen: () => void; onEvent: (type: string, object: JsonObject) => void },
  ): Promise<void> {
    return this.perform(call, async (response, attempt) => {
      this.setDeadline(attempt, listener.silenceMs);
      listener.onOpen();
      for await (const line of readLines(response)) {
        attempt.abort.signal.throwIfAborted();
        attempt.timer?.refresh();
        const event = parseObject(line);
        const [type, object] = [textAt(event, 'type'), objectAt(event, 'object')];
        if (!type || !object) throw this.unexpected(call, 'a watch event');
        if (type === 'ERROR') throw this.refused(call, attempt, Number(object.code) || 500, {}, object);
        listener.onEvent(type, object);
      }
    });
  }

  /** The error for a success whose body is not what was asked for. */
  unexpected(call: Call, expected: string): GardenError {
    return unansweredError(call, `the answer from ${this.options.peer} is not ${expected}`, true);
  }

  close(): void {
    this.closed = true;
    for (const abort of this.underWay) abort.abort('the connection was closed');
    this.routes.close();
  }

  private async perform<T>(
    call: Call,
    read: (response: IncomingMessage, attempt: CallAttempt) => Promise<T>,
    mayRepeat = METHODS[call.verb] === 'GET',
  ): Promise<T> {
    const path = pathOf(call);
    const attempt: CallAttempt = { abort: new AbortController(), sent: false, reusedConnection: false, status: 0 };
    const cancel = (): void => attempt.abort.abort('the request was cancelled before it was answered');
    if (this.closed) attempt.abort.abort('the connection was closed');
    const { tenant, lane, hungUp } = currentRequester();
    const signals = [call.signal, hungUp];
    if (signals.some((signal) => signal?.aborted)) cancel();
    for (const signal of signals) signal?.addEventListener('abort', cancel);
    this.underWay.add(attempt.abort);
    try {
      await this.limiter.acquire(attempt.abort.signal, { unmetered: call.unmetered, tenant, lane: call.lane ?? lane });
      throwIfVetoed(call);
      return await this.converse(call, path, attempt, read);
    } catch (error) {
      // This is no GardenError, so that nothing goes on as if the garden were down.
      hungUp?.throwIfAborted();
      if (!mayRepeat || !(await this.deservesRepeat(attempt))) throw this.explain(call, attempt, error);
    } finally {
      clearTimeout(attempt.timer);
      for (const signal of signals) signal?.removeEventListener('abort', cancel);
      this.underWay.delete(attempt.abort);
    }
    return this.perform(call, read, false);
  }

  private async converse<T>(
    call: Call,
    path: string,
    attempt: CallAttempt,
    read: (response: IncomingMessage, attempt: CallAttempt) => Promise<T>,
  ): Promise<T> {
    const { signal } = attempt.abort;
    const startedAt = performance.now();
    const report = (): void =>
      this.options.onRequest?.({
        verb: call.verb,
        status: attempt.status,
        seconds: (performance.now() - startedAt) / 1000,
      });
    let watching = false;
    this.setDeadline(attempt, this.options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
    try {
      attempt.route = await unlessAborted(this.routes.route(), signal);
      // An exec plugin can take seconds.
      throwIfVetoed(call);
      const response = await exchange(attempt.route, { call, path, signal }, attempt);
      attempt.status = response.statusCode ?? 0;
      if (call.onWarning) for (const text of warningsOf(response.headers, attempt.route.token)) call.onWarning(text);
      if (attempt.status >= 300) {
        const body = parseObject((await readBodyUpTo(response, MAX_PAGE_BYTES)) ?? '');
        throw this.refused(call, attempt, attempt.status, response.headers, body);
      }
      watching = call.verb === 'watch';
      if (watching) report();
      return await read(response, attempt);
    } finally {
      if (!watching) report();
    }
  }

  private setDeadline(attempt: CallAttempt, ms: number): void {
    clearTimeout(attempt.timer);
    attempt.timer = setTimeout(() => {
      // What silenced this connection has probably silenced the idle ones, and each would cost a deadline to find out.
      if (attempt.route) dropIdleConnections(attempt.route.agent);
      const silent = attempt.route ? this.options.peer : 'the exec plugin';
      attempt.abort.abort(`${silent} did not answer within ${ms / 1000} s`);
    }, ms);
  }

  private refused(
    call: Call,
    { route }: CallAttempt,
    status: number,
    headers: IncomingHttpHeaders,
    body: unknown,
  ): Error {
    const error = refusalError(call, this.options.peer, { status, headers, body, token: route?.token });
    if (status === 429) this.limiter.pause(error.retryAfterSeconds ?? 0);
    if (status === 401 && route) this.routes.rejected(route);
    return error;
  }

  /** A read goes again at once if it met a connection that had just closed, or credentials that were just replaced. */
  private async deservesRepeat({ abort, status, reusedConnection, route }: CallAttempt): Promise<boolean> {
    if (abort.signal.aborted) return false;
    if (status === 401) return (await unlessAborted(this.routes.route(), abort.signal).catch(() => route)) !== route;
    return status === 0 && reusedConnection;
  }

  private explain(call: Call, { abort, sent }: CallAttempt, error: unknown): GardenError {
    if (error instanceof GardenError) return error;
    if (abort.signal.aborted) return unansweredError(call, String(abort.signal.reason), sent);
    if (error instanceof KubeconfigError) return unansweredError(call, error.message, false);
    return unansweredError(call, `the connection to ${this.options.peer} failed (${codeOf(error)})`, sent);
  }
}

function throwIfVetoed({ action, veto }: Call): void {
  const cause = veto?.();
  if (cause === undefined) return;
  throw new GardenError(`Cannot ${action}: ${cause}. Nothing was sent.`, { kind: 'unavailable', gardenMessage: cause });
}

export function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort, { once: true });
    void promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
