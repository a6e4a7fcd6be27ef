import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { onWholeLines, readBody, type RawReply } from './http.js';

function pick(headers: IncomingHttpHeaders, names: string[]): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => names.includes(name)));
}

/** Only these go on, so a client can neither impersonate anyone nor get a compressed reply. */
export function forwardedHeaders(request: IncomingMessage): IncomingHttpHeaders {
  return pick(request.headers, ['accept', 'content-type', 'user-agent']);
}

export async function collect(upstream: IncomingMessage, rewrite: (json: string) => string): Promise<RawReply> {
  const body = await readBody(upstream);
  const headers = pick(upstream.headers, ['content-type', 'retry-after', 'warning']);
  const isJson = headers['content-type']?.includes('json');
  return { status: upstream.statusCode ?? 502, headers, body: isJson ? rewrite(String(body)) : body };
}

/** Streams a watch to the client. When either side ends, so does the other, unless the watch was silenced. */
export function relayWatch(
  upstream: IncomingMessage,
  response: ServerResponse,
  rewrite: (lines: string) => string,
  isSilent: () => boolean = () => false,
): void {
  if (response.destroyed) return void upstream.destroy();
  response.writeHead(200, { 'content-type': 'application/json' }).flushHeaders();
  onWholeLines(upstream, (lines) => {
    if (!isSilent() && !response.writableEnded && !response.write(rewrite(lines))) upstream.pause();
  });
  response.on('drain', () => upstream.resume());
  response.once('close', () => upstream.destroy());
  upstream.once('end', () => isSilent() || response.end());
  upstream.on('error', () => isSilent() || response.destroy());
}
