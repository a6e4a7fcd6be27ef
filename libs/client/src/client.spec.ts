import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import {
  allItems,
  ConnectionError,
  createClient,
  followEvents,
  ProblemError,
  unwrap,
  waitForOperation,
} from './index.js';

type Step = (response: ServerResponse) => unknown;

const cleanups: (() => void)[] = [];
afterEach(() => cleanups.splice(0).forEach((cleanup) => cleanup()));

/** A server that answers each request with the next step, and then with silence. */
async function scripted(...steps: Step[]) {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => steps[requests.push(request) - 1]?.(response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanups.push(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { url, requests, client: createClient({ url, token: 'secret\n' }) };
}

const json =
  (body: unknown, status = 200): Step =>
  (response) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
const problem = (status: number, code: string) => json({ status, code, detail: `Because of ${code}.` }, status);
const hangUp: Step = (response) => response.destroy();
const stream =
  (text: string, then?: Step): Step =>
  (response) =>
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(text, () => then?.(response));
const event = (id: number) => `id: ${id}\ndata: {"message":"né ${id}"}\n\n`;

async function collectGarbage() {
  setFlagsFromString('--expose-gc');
  // What is weakly held outlives the turn that last touched it.
  for (let round = 0; round < 3; round++) await nextTurn().then(runInNewContext('() => gc()'));
}

describe('a request', () => {
  it('carries the token of that moment', async () => {
    const { url, requests } = await scripted(json({}), json({}));
    let issued = 0;
    const client = createClient({ url, token: async () => `token-${++issued}` });
    await client.GET('/v1/me');
    await client.GET('/v1/me');
    expect(requests.map(({ url, headers }) => `${url} ${headers.authorization}`)).toEqual([
      '/v1/me Bearer token-1',
      '/v1/me Bearer token-2',
    ]);
  });

  it.each([
    [
      'a problem',
      problem(409, 'name_taken'),
      ProblemError,
      { status: 409, code: 'name_taken', message: 'Because of name_taken.' },
    ],
    [
      "a proxy's page",
      (response) => response.writeHead(502).end('<html>'),
      ProblemError,
      { status: 502, code: 'unexpected_answer' },
    ],
    ['no answer', hangUp, ConnectionError, { message: expect.stringMatching(/^Cannot reach shootkeeper at http/) }],
  ])('throws for %s', async (_name, step, type, fields) => {
    const { client } = await scripted(step);
    const error = await unwrap(client.GET('/v1/me')).catch((error) => error);
    expect(error).toBeInstanceOf(type);
    expect(error).toMatchObject(fields);
  });

  it('ends a streamed answer on its signal, after a garbage collection too', async () => {
    const { client } = await scripted(stream(': hello\n\n'));
    const stop = new AbortController();
    const body = await unwrap(client.GET('/v1/events', { parseAs: 'stream', signal: stop.signal }));
    const reader = body!.getReader();
    await reader.read();
    await collectGarbage();
    stop.abort(new Error('enough'));
    await expect(reader.read()).rejects.toThrow('enough');
  });

  it('keeps a garbled token out of its error', async () => {
    const { url } = await scripted();
    await expect(createClient({ url, token: 'sec\nret' }).GET('/v1/me')).rejects.toThrow(/^The token must be/);
  });
});

it('walks every page, an empty one included', async () => {
  const pages = [
    { items: [1, 2], next: 'a' },
    { items: [], next: 'b' },
    { items: [3], next: null },
  ];
  const { client, requests } = await scripted(...pages.map((page) => json(page)));
  expect(await allItems((cursor) => client.GET('/v1/admin/tokens', { params: { query: { cursor } } }))).toEqual([
    1, 2, 3,
  ]);
  expect(requests.map(({ url }) => url!.split('?')[1])).toEqual([undefined, 'cursor=a', 'cursor=b']);
});

describe('waitForOperation', () => {
  it.each(['succeeded', 'failed', 'superseded'])('outlasts a restart, and ends on %s', async (status) => {
    const { client } = await scripted(
      json({ status: 'pending' }),
      hangUp,
      problem(503, 'down'),
      json({ status: 'running' }),
      json({ status }),
    );
    const seen: string[] = [];
    expect(await waitForOperation(client, 'id', { onProgress: ({ status }) => seen.push(status) })).toEqual({ status });
    expect(seen).toEqual(['pending', 'running', status]);
  });

  it('gives up on a refusal, and on an outage that lasts', async () => {
    const { client } = await scripted(problem(404, 'not_found'), hangUp);
    await expect(waitForOperation(client, 'id')).rejects.toMatchObject({ code: 'not_found' });
    await expect(waitForOperation(client, 'id', { maxOutageMs: 0 })).rejects.toBeInstanceOf(ConnectionError);
  });

  it("ends with its signal's reason", async () => {
    const stop = new AbortController();
    const { client } = await scripted(() => stop.abort(new Error('enough')));
    await expect(waitForOperation(client, 'id', { signal: stop.signal })).rejects.toThrow('enough');
  });
});

describe('followEvents', () => {
  it('resumes after its last whole event, however the stream was lost, until it is refused', async () => {
    const end: Step = (response) => response.end();
    const { client, requests } = await scripted(
      stream('id: 7\n\n', end),
      stream(`${event(8)}: heartbeat\n\nid: 9\ndata: {"mess`, end),
      problem(503, 'down'),
      hangUp,
      stream(event(9), end),
      problem(401, 'unauthenticated'),
    );
    const messages: string[] = [];
    const follow = async () => {
      for await (const { transition } of followEvents(client)) messages.push(transition.message);
    };
    await expect(follow()).rejects.toMatchObject({ status: 401 });
    expect(messages).toEqual(['né 8', 'né 9']);
    expect(requests.map(({ headers }) => headers['last-event-id'])).toEqual([undefined, '7', '8', '8', '8', '9']);
  });

  it.each([
    ['is cut', stream(': hello\n\n', hangUp), undefined],
    ['goes silent', stream(': hello\n\n'), 300],
  ])('reconnects when the stream %s, and hangs up when the reader leaves', async (_name, lost, silenceMs) => {
    const { client, requests } = await scripted(lost, ...Array(20).fill(stream(event(2))));
    const events = followEvents(client, { after: '1', silenceMs });
    expect((await events.next()).value).toMatchObject({ id: '2' });
    await collectGarbage();
    const closed = new Promise((resolve) => requests.at(-1)!.socket.once('close', resolve));
    await events.return();
    await closed;
  });

  it('ends quietly on its signal, after a garbage collection too', async () => {
    const { client } = await scripted(stream(': hello\n\n'));
    const stop = new AbortController();
    const onConnection = () => collectGarbage().then(() => stop.abort());
    const events = followEvents(client, { signal: stop.signal, onConnection });
    expect(await events.next()).toEqual({ done: true, value: undefined });
  });

  it('refuses a page that is no stream', async () => {
    const { client } = await scripted(json({}));
    await expect(followEvents(client).next()).rejects.toMatchObject({ code: 'unexpected_answer' });
  });
});
