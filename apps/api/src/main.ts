import { loadApiSettings } from '@app/config';
import { log, setLogLevel } from '@app/telemetry';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { AppModule } from './app.module.js';
import { createApi } from './create-api.js';
import { drain } from './http/server.js';

/** Resolves once the api listens. On SIGTERM or SIGINT it finishes the requests under way, and exits with 0. */
export async function startApi(): Promise<void> {
  const settings = loadApiSettings();
  setLogLevel(settings.logLevel);
  const app = await createApi(AppModule.forRoot(settings));

  let stopping: Promise<never> | undefined;
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => void (stopping ??= stop(app, signal)));

  await app.listen(settings.port, settings.host);
  if (!settings.adminToken && !settings.oidc) {
    log.warn('Neither SHOOTKEEPER_ADMIN_TOKEN nor OIDC is set, so only tokens that were issued earlier will work');
  }
  log.info({ url: await app.getUrl() }, 'The api is listening');
}

async function stop(app: NestFastifyApplication, signal: string): Promise<never> {
  log.info({ signal }, 'The api is stopping');
  try {
    await drain(app.getHttpServer(), () => app.close());
  } catch (error) {
    log.error({ error }, 'The api did not stop cleanly');
    process.exitCode = 1;
  }
  process.exit();
}
