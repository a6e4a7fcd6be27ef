import { loadApiSettings } from '@app/config';
import { NestFactory } from '@nestjs/core';
import type { OpenAPIObject } from '@nestjs/swagger';
import { AppModule } from './app.module.js';
import { createDocument } from './http/openapi.js';
import { createServer } from './http/server.js';

/** The document that `/openapi.json` serves. Nest's preview mode builds no provider, so nothing is connected to. */
export async function describeApi(): Promise<OpenAPIObject> {
  const unused = loadApiSettings({
    DATABASE_URL: 'postgresql://unused',
    REDIS_URL: 'redis://unused',
    KUBECONFIG: 'unused',
  });
  const options = { preview: true, logger: false, abortOnError: false } as const;
  return createDocument(await NestFactory.create(AppModule.forRoot(unused), createServer(), options));
}
