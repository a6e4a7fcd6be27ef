import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type { Client } from './client.js';
import { ConnectionError, ProblemError, unexpectedAnswer, unwrap } from './problems.js';
import { backOff, either, mayPass } from './retry.js';
import type { Transition } from './types.js';

export interface ClusterEvent {
  /** Store it once the event is dealt with, and pass it as `after` to go on from there. */
  id: string;
  transition: Transition;
}

export interface FollowOptions {
  /** An event's `id`, or a cluster list's `eventId`. Without it, the stream starts now. */
  after?: string;
  /** Ends the stream, without an error. */
  signal?: AbortSignal;
  /** Called when the stream opens, and when it is lost and about to be opened again. */
  onConnection?: (connected: boolean) => void;
  /** The api sends heartbeats, so a stream that is silent for this long is taken for dead. The default is 30 seconds. */
  silenceMs?: number;
}

/**
 * Gives every transition that the token may see, in order and once each. It reconnects by itself from where it was,
 * and throws only on a refusal that will not pass, such as a revoked token.
 */
export async function* followEvents(client: Client, options: FollowOptions = {}): AsyncGenerator<ClusterEvent, void> {
  const { signal, onConnection } = options;
  let { after } = options;
  let failures = 0;
  const onOpen = (): void => {
    failures = 0;
    onConnection?.(true);
  };
  while (!signal?.aborted) {
    let cause: unknown;
    try {
      for await (const { id, data } of messages(client, { ...options, after }, onOpen)) {
        if (signal?.aborted) return;
        after = id ?? after;
        if (data && id) yield { id, transition: JSON.parse(data) as Transition };
      }
    } catch (error) {
      if (!mayPass(error) && !signal?.aborted) throw error;
      cause = error;
    }
    if (signal?.aborted) return;
    onConnection?.(false);
    await backOff(++failures, cause, signal);
  }
}

/** The messages of one connection. It ends without an error when the connection goes silent. */
async function* messages(
  client: Client,
  { after, signal, silenceMs = 30_000 }: FollowOptions,
  onOpen: () => void,
): AsyncGenerator<EventSourceMessage, void> {
  const connection = new AbortController();
  const inTime = <T>(step: Promise<T>): Promise<T> => {
    const timer = setTimeout(() => connection.abort(), silenceMs);
    return step.finally(() => clearTimeout(timer));
  };
  try {
    const headers = { Accept: 'text/event-stream', 'Last-Event-ID': after };
    const answer = await inTime(
      client.GET('/v1/events', { headers, parseAs: 'stream', signal: either(signal, connection.signal) }),
    );
    const { response } = answer;
    const body = await unwrap(answer);
    if (!body || !response.headers.get('content-type')?.startsWith('text/event-stream')) {
      throw new ProblemError(unexpectedAnswer(response));
    }
    onOpen();

    const parsed: EventSourceMessage[] = [];
    const parser = createParser({
      // An id with no data tells where a stream that starts from now has started.
      onId: (id) => parsed.push({ id, data: '' }),
      onEvent: (message) => parsed.push(message),
    });
    const decoder = new TextDecoder();
    const reader = (body as ReadableStream<Uint8Array>).getReader();
    for (;;) {
      const { done, value } = await inTime(reader.read()).catch((error: unknown) => {
        throw new ConnectionError(response.url, error);
      });
      if (done) return;
      parser.feed(decoder.decode(value, { stream: true }));
      yield* parsed.splice(0);
    }
  } catch (error) {
    if (!connection.signal.aborted) throw error;
  } finally {
    connection.abort();
  }
}
