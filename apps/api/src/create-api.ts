import { ApiSettings } from '@app/config';
import { Queues } from '@app/queue';
import { NestLogger } from '@app/telemetry';
import type { DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance } from 'fastify';
import { Gate } from './auth/gate.js';
import { serveConsole } from './console/serve-console.js';
import { shareFairly } from './fairness/share-fairly.js';
import { boundMemory } from './http/bound-memory.js';
import { serveDocs } from './http/openapi.js';
import { createServer } from './http/server.js';
import { serveBoard } from './queues/board.js';

/** Puts the server around a root module. It does not listen yet. */
export async function createApi(root: DynamicModule): Promise<NestFastifyApplication> {
  const server = createServer();
  const app = await NestFactory.create<NestFastifyApplication>(root, server, {
    logger: new NestLogger(),
    bodyParser: false,
    abortOnError: false,
  });
  const fastify = server.getInstance<FastifyInstance>();
  app.get(Gate).install(fastify);
  shareFairly(fastify, app.get(ApiSettings).requestLimits);
  boundMemory(fastify);
  serveDocs(app);
  await serveBoard(fastify, app.get(Queues));
  await serveConsole(fastify);
  return app;
}
