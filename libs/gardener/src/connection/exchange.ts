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

/** etcd keeps objects of up to 1.5 MiB, and JSON can take six bytes for each of those. */
const MAX_OBJECT_BYTES = 16 * 1024 * 1024;

function tooLarge(): Error {
  return Object.assign(new Error('The answer is too large'), { code: 'answer over 16 MiB' });
}

export async function readBody(response: http.IncomingMessage): Promise<string> {
  const body = await readBodyUpTo(response, MAX_OBJECT_BYTES);
  if (body === null) throw tooLarge();
  return body;
}

/** Gives null, and closes the connection, as soon as the body is too large. */
export async function readBodyUpTo(response: http.IncomingMessage, maxBytes: number): Promise<string | null> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > maxBytes) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** Yields whole lines only: one that is cut off by the end of the stream is dropped. */
export async function* readLines(response: http.IncomingMessage): AsyncGenerator<string> {
  let partial = '';
  for await (const chunk of response.setEncoding('utf8') as AsyncIterable<string>) {
    const lines = chunk.split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? '';
    if (partial.length > MAX_OBJECT_BYTES) throw tooLarge();
    yield* lines.filter((line) => line.trim() !== '');
  }
}
