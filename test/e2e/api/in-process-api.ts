import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { loadApiSettings } from '@app/config';
import { setLogLevel } from '@app/telemetry';
import type { Type } from '@nestjs/common';
import { AppModule } from '../../../apps/api/src/app.module.js';
import { createApi } from '../../../apps/api/src/create-api.js';
import { drain } from '../../../apps/api/src/http/server.js';
import { scratchDir } from '../../support/index.js';

export const ADMIN_TOKEN = 'the-first-admin-token-of-this-test';

export async function serve(listener: RequestListener) {
  // Idle connections stay open, so that no request races with the server closing one.
  const server = createServer({ keepAliveTimeout: 0 }, listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}

/** A garden that is down, for tests of what needs none. */
async function gardenThatIsDown() {
  const garden = await serve((_request, response) => response.writeHead(503).end());
  const kubeconfig = join(await scratchDir(), 'kubeconfig');
  const config = {
    clusters: [{ name: 'garden', cluster: { server: garden.url, 'insecure-skip-tls-verify': true } }],
    users: [{ name: 'user', user: { token: 'unused' } }],
    contexts: [{ name: 'garden', context: { cluster: 'garden', user: 'user', namespace: 'garden-dev' } }],
    'current-context': 'garden',
  };
  await writeFile(kubeconfig, JSON.stringify({ apiVersion: 'v1', kind: 'Config', ...config }));
  return { kubeconfig, close: garden.close };
}

export interface CallOptions {
  token?: string | null;
  /** Text and bytes are sent as they are, and anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
}

export function callerOf(url: string, defaultToken = ADMIN_TOKEN) {
  return async (method: string, path: string, { token = defaultToken, body, headers }: CallOptions = {}) => {
    const raw = body === undefined || typeof body === 'string' || Buffer.isBuffer(body);
    const response = await fetch(url + path, {
      method,
      body: raw ? (body as any) : JSON.stringify(body),
      headers: {
        ...(token !== null && { authorization: `Bearer ${token}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
    const type = response.headers.get('content-type') ?? '';
    const text = type.includes('event-stream') ? ((await response.body?.cancel()) ?? '') : await response.text();
    const parsed = text && type.includes('json') ? JSON.parse(text) : undefined;
    return { status: response.status, headers: response.headers, text, body: parsed };
  };
}

/** The real api in this process, with no worker, and with any controllers that a test adds. */
export async function startInProcessApi(env: Record<string, string>, controllers: Type[] = []) {
  setLogLevel('silent');
  const garden = await gardenThatIsDown();
  const settings = loadApiSettings({ KUBECONFIG: garden.kubeconfig, SHOOTKEEPER_ADMIN_TOKEN: ADMIN_TOKEN, ...env });
  const app = await createApi({ ...AppModule.forRoot(settings), controllers });
  await app.listen(0, '127.0.0.1');
  const url = await app.getUrl();
  const call = callerOf(url);
  return {
    app,
    url,
    call,
    async issue(role: string, tenant?: string): Promise<{ id: string; token: string }> {
      return (await call('POST', '/v1/admin/tokens', { body: { name: `a-${role}`, role, tenant } })).body;
    },
    async stop() {
      await drain(app.getHttpServer(), () => app.close());
      garden.close();
    },
  };
}

export type InProcessApi = Awaited<ReturnType<typeof startInProcessApi>>;
