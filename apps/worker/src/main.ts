import { loadWorkerSettings } from '@app/config';
import { log, NestLogger, setLogLevel } from '@app/telemetry';
import type { INestApplication } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { WorkerModule } from './worker.module.js';

/** Resolves once the worker listens. On SIGTERM or SIGINT it finishes the passes under way, and exits with 0. */
export async function startWorker(): Promise<void> {
  const settings = loadWorkerSettings();
  setLogLevel(settings.logLevel);
  const adapter = new FastifyAdapter({ forceCloseConnections: true });
  const app = await NestFactory.create(WorkerModule.forRoot(settings), adapter, {
    logger: new NestLogger(),
    abortOnError: false,
  });

  let stopping: Promise<never> | undefined;
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => void (stopping ??= stop(app, signal)));

  await app.listen(settings.port, settings.host);
  log.info({ url: await app.getUrl() }, 'The worker has started');
}

async function stop(app: INestApplication, signal: string): Promise<never> {
  log.info({ signal }, 'The worker is stopping');
  try {
    await app.close();
  } catch (error) {
    log.error({ error }, 'The worker did not stop cleanly');
    process.exitCode = 1;
  }
  process.exit();
}
