import http from 'node:http';
import https from 'node:https';
import { contentTypeOf, METHODS, type Call } from './call.js';
import type { Route } from './endpoint.js';

/** How far a request got, which tells whether the server can have acted on it. */
export interface Progress {
  sent: boolean;
  reusedConnection: boolean;
}

/** Each unknown field gets a `Warning` header, and by default Node fails an answer with over 16 KiB of headers. */
const MAX_HEADER_BYTES = 1024 * 1024;

/** Sends one request and resolves with the head of the answer. The signal also ends the reading of its body. */
export function exchange(
  route: Route,
  request: { call: Call; path: string; signal: AbortSignal },
  progress: Progress,
): Promise<http.IncomingMessage> {
  const { call, path, signal } = request;
  const body = call.body && Buffer.from(JSON.stringify(call.body));
  const secure = route.server.protocol === 'https:';
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const outgoing = (secure ? https : http).request(route.server, {
      agent: route.agent,
      method: METHODS[call.verb],
      maxHeaderSize: MAX_HEADER_BYTES,
      path: route.server.pathname.replace(/\/$/, '') + path,
      headers: {
        ...route.headers,
        accept: call.accept ?? 'application/json',
        ...(body && { 'content-type': contentTypeOf(call), 'content-length': body.length }),
      },
    });
    // Rejects by itself, because a request that still waits for a proxy's tunnel reports its end only later.
    const abort = (): void => {
      outgoing.destroy();
      reject(signal.reason as Error);
    };
    signal.addEventListener('abort', abort, { once: true });
    outgoing.once('close', () => signal.removeEventListener('abort', abort));
    outgoing.once('socket', (socket) => {
      progress.reusedConnection = outgoing.reusedSocket;
      if (socket.connecting) socket.once(secure ? 'secureConnect' : 'connect', () => (progress.sent = true));
      else progress.sent = true;
    });
    outgoing.on('error', reject).once('response', resolve).end(body);
  });
}

const MAX_BYTES = 64 * 1024 * 1024;

function tooLarge(): Error {
  return Object.assign(new Error('The answer is too large'), { code: 'answer over 64 MiB' });
}

export async function readBody(response: http.IncomingMessage): Promise<string> {
  let body = '';
  for await (const chunk of response.setEncoding('utf8') as AsyncIterable<string>) {
    body += chunk;
    if (body.length > MAX_BYTES) throw tooLarge();
  }
  return body;
}

/** Yields whole lines only: one that is cut off by the end of the stream is dropped. */
export async function* readLines(response: http.IncomingMessage): AsyncGenerator<string> {
  let partial = '';
  for await (const chunk of response.setEncoding('utf8') as AsyncIterable<string>) {
    const lines = chunk.split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? '';
    if (partial.length > MAX_BYTES) throw tooLarge();
    yield* lines.filter((line) => line.trim() !== '');
  }
}
