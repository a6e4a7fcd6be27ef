import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { createParser } from 'eventsource-parser';
import { Webhook } from 'standardwebhooks';

/** Collects an event stream, from the moment the api has accepted it. */
export async function listen(url: string, token: string, lastEventId?: string) {
  const controller = new AbortController();
  const response = await fetch(url, {
    headers: { authorization: `Bearer ${token}`, ...(lastEventId ? { 'last-event-id': lastEventId } : {}) },
    signal: controller.signal,
  });
  expect([response.status, response.headers.get('content-type')]).toEqual([200, 'text/event-stream']);
  const events: { id: string; data: any }[] = [];
  const parser = createParser({ onEvent: ({ id, data }) => events.push({ id: id!, data: JSON.parse(data) }) });
  const stream = {
    events,
    raw: '',
    ended: false,
    messages: () => events.map(({ data }) => data.message),
    close: () => controller.abort(),
  };
  void (async () => {
    for await (const chunk of response.body!.pipeThrough(new TextDecoderStream())) {
      stream.raw += chunk;
      parser.feed(chunk);
    }
    stream.ended = true;
  })().catch(() => {});
  return stream;
}

export type Answer = (response: ServerResponse, payload: any) => unknown;

/** A webhook receiver on loopback. It records only requests whose signature holds. */
export async function startReceiver(answer: Answer = (response) => response.end()) {
  const requests: { id: string; path: string; payload: any }[] = [];
  // Idle connections stay open, so that no request races with the server closing one.
  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    let payload;
    try {
      payload = new Webhook(receiver.secret).verify(await text(request), request.headers as Record<string, string>);
    } catch {
      return void response.writeHead(401).end();
    }
    requests.push({ id: request.headers['webhook-id'] as string, path: request.url!, payload });
    receiver.answer(response, payload);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const receiver = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/hook`,
    secret: `whsec_${randomBytes(32).toString('base64')}`,
    answer,
    requests,
    messages: (clusterId?: string) =>
      requests
        .map(({ payload }) => payload.data)
        .filter((data) => !clusterId || data.clusterId === clusterId)
        .map((data) => data.message),
    close: () => void server.close().closeAllConnections(),
  };
  return receiver;
}
