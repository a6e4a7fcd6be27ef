// The api with its event and webhook parts only, so that tests can write any history they like.
import { Entitlements, Namespaces } from '@app/commands';
import { ApiSettings, loadApiSettings, ServiceSettings } from '@app/config';
import { QueueModule } from '@app/queue';
import { StoreModule } from '@app/store';
import { setLogLevel } from '@app/telemetry';
import { AuthModule } from '../../apps/api/src/auth/auth.module.js';
import { createApi } from '../../apps/api/src/create-api.js';
import { EventsModule } from '../../apps/api/src/events/events.module.js';
import { HttpModule } from '../../apps/api/src/http/http.module.js';
import { drain } from '../../apps/api/src/http/server.js';
import { WebhooksModule } from '../../apps/api/src/webhooks/webhooks.module.js';

setLogLevel('silent');

export const adminToken = 'an-admin-token-for-these-tests';

export async function startEventApi(databaseUrl: string, redisUrl: string) {
  const env = { DATABASE_URL: databaseUrl, REDIS_URL: redisUrl, KUBECONFIG: '-', SHOOTKEEPER_ADMIN_TOKEN: adminToken };
  const app = await createApi({
    module: class Root {},
    global: true,
    imports: [
      StoreModule.forRoot(databaseUrl),
      QueueModule.forRoot(redisUrl),
      AuthModule,
      HttpModule,
      EventsModule,
      WebhooksModule,
    ],
    providers: [
      { provide: ApiSettings, useValue: loadApiSettings(env) },
      { provide: ServiceSettings, useExisting: ApiSettings },
      { provide: Namespaces, useValue: { all: [] } },
      Entitlements,
    ],
    exports: [ApiSettings, ServiceSettings, Entitlements],
  });
  await app.listen(0, '127.0.0.1');
  const url = await app.getUrl();

  async function call(method: string, path: string, body?: unknown, headers = {}) {
    const response = await fetch(url + path, {
      method,
      headers: {
        authorization: `Bearer ${adminToken}`,
        ...(body ? { 'content-type': 'application/json' } : {}),
        ...headers,
      },
      body: JSON.stringify(body),
    });
    return { status: response.status, body: (await response.json()) as any };
  }
  return { app, url, call, close: () => drain(app.getHttpServer(), () => app.close()) };
}

export type EventApi = Awaited<ReturnType<typeof startEventApi>>;
