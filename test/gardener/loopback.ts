import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { inspect } from 'node:util';
import { stringify } from 'yaml';
import { Garden, GardenError, type GardenOptions } from '@app/gardener';
import { setLogLevel } from '@app/telemetry';
import { aShoot } from '../../libs/gardener/src/testing/shoots.js';
import { scratchDir } from '../support/index.js';
import { clientKeys, serverKeys } from './certificates.js';

setLogLevel('silent');

export const TOKEN = 'secret-token';
export const ref = { namespace: 'garden-dev', name: 'a' };
export const base64 = (value: string) => Buffer.from(value).toString('base64');

export const cleanUps: (() => unknown)[] = [];
afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

export type Seen = { request: IncomingMessage; url: URL; body: string; at: number };
export type Handler = (response: ServerResponse, seen: Seen) => unknown;

export function reply(response: ServerResponse, status: number, body: unknown, headers = {}) {
  response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
}

export const failure = (reason: string, details?: object, message = 'its words') => ({
  kind: 'Status',
  status: 'Failure',
  reason,
  message,
  details,
});

export const answerWithShoot: Handler = (response) => reply(response, 200, aShoot('a', 1));

export async function listen(server: Server) {
  const sockets: Socket[] = [];
  server.on('connection', (socket) => sockets.push(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanUps.push(() => {
    for (const socket of sockets) socket.destroy();
    return new Promise((resolve) => server.close(resolve));
  });
  return { port: (server.address() as AddressInfo).port, sockets };
}

/** A TLS server that answers as the test says, and keeps what it was sent. */
export async function serve(handler: Handler = answerWithShoot) {
  const seen: Seen[] = [];
  const options = { ...serverKeys, ca: clientKeys.cert, requestCert: true, rejectUnauthorized: false };
  const server = createServer(options, async (request, response) => {
    const url = new URL(request.url!, 'https://127.0.0.1');
    const one = { request, url, body: await text(request).catch(() => ''), at: performance.now() };
    seen.push(one);
    handler(response, one);
  });
  server.keepAliveTimeout = 0;
  const listening = await listen(server);
  return { ...listening, url: `https://127.0.0.1:${listening.port}`, seen };
}

export function kubeconfigFor(server: string, user: object = { token: TOKEN }, cluster: object = {}) {
  return stringify({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': 'c',
    contexts: [{ name: 'c', context: { cluster: 'k', user: 'u', namespace: 'garden-dev' } }],
    clusters: [{ name: 'k', cluster: { server, 'certificate-authority-data': base64(serverKeys.cert), ...cluster } }],
    users: [{ name: 'u', user }],
  });
}

export async function connect(kubeconfig: string, options: Partial<GardenOptions> = {}, files = {}) {
  const dir = await scratchDir();
  const write = (name: string, content: string) => writeFileSync(join(dir, name), content);
  for (const [name, content] of Object.entries<string>({ kubeconfig, ...files })) write(name, content);
  const garden = Garden.connect({ kubeconfigPath: join(dir, 'kubeconfig'), qps: 0, timeoutMs: 60_000, ...options });
  cleanUps.push(() => garden.close());
  return { garden, write, dir };
}

export async function gardenAnswering(handler?: Handler, options: Partial<GardenOptions> = {}) {
  const server = await serve(handler);
  return { server, ...(await connect(kubeconfigFor(server.url), options)) };
}

/** The GardenError that a call fails with. Every secret in these tests has the word in it, and none may show. */
export async function errorOf(call: Promise<unknown>) {
  const error = await call.then(
    (value) => `It succeeded with ${inspect(value)}`,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(GardenError);
  expect(inspect(error, { depth: null, showHidden: true })).not.toMatch(/secret-/);
  return error as GardenError;
}
