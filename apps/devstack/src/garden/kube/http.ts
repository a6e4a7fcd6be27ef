import { once } from 'node:events';
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { createServer, type Server } from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import type { Certificate } from './certificate.js';
import { failureOf } from './status.js';

export function readBody(message: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    message.on('data', (chunk: Buffer) => chunks.push(chunk));
    message.once('end', () => resolve(Buffer.concat(chunks)));
    message.once('error', reject);
  });
}

/** Hands over a stream of JSON lines in pieces that each end with a whole line. */
export function onWholeLines(stream: IncomingMessage, handle: (lines: string) => void): void {
  let rest = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const end = chunk.lastIndexOf('\n') + 1;
    if (end === 0) return void (rest += chunk);
    const lines = rest + chunk.slice(0, end);
    rest = chunk.slice(end);
    handle(lines);
  });
}

export interface RawReply {
  status: number;
  headers: OutgoingHttpHeaders;
  body: string | Buffer;
}

export function jsonReply(status: number, body: unknown, headers: OutgoingHttpHeaders = {}): RawReply {
  return { status, headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(body) };
}

export function errorReply(error: unknown): RawReply {
  const { code, body } = failureOf(error);
  return jsonReply(code, body);
}

export function send(response: ServerResponse, { status, headers, body }: RawReply): void {
  response.writeHead(status, { ...headers, 'content-length': Buffer.byteLength(body) }).end(body);
}

/** The parsed text, or the text itself if it is not JSON. */
export function parseLoosely(text: string): unknown {
  if (text === '') return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** An HTTPS server that can close and open again on the same port. A handler's throw becomes a Status reply. */
export class Listener {
  private readonly server: Server;
  private readonly sockets = new Set<Socket>();

  constructor(
    certificate: Certificate,
    private readonly host: string,
    public port: number,
    handle: (request: IncomingMessage, response: ServerResponse) => Promise<void>,
  ) {
    // Idle connections stay open, so that no request races with the server closing one.
    this.server = createServer({ ...certificate, keepAliveTimeout: 0 }, (request, response) => {
      handle(request, response).catch((error: unknown) =>
        response.headersSent ? response.destroy() : send(response, errorReply(error)),
      );
    });
    this.server.on('connection', (socket: Socket) => {
      this.sockets.add(socket);
      socket.once('close', () => this.sockets.delete(socket));
    });
  }

  async open(): Promise<void> {
    if (this.server.listening) return;
    await once(this.server.listen(this.port, this.host), 'listening');
    this.port = (this.server.address() as AddressInfo).port;
  }

  async close(): Promise<void> {
    if (!this.server.listening) return;
    const closed = once(this.server.close(), 'close');
    for (const socket of this.sockets) socket.destroy();
    await closed;
  }
}
