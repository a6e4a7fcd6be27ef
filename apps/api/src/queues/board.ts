import type { Queues } from '@app/queue';
import { createBullBoard } from '@bull-board/api';
import { FastifyAdapter } from '@bull-board/fastify';
import type { FastifyInstance } from 'fastify';
import { BOARD_PATH } from '../auth/board-sessions.js';
import { declareAccess } from '../auth/index.js';
import { Problem } from '../http/index.js';
import { sendProblem } from '../http/problem.filter.js';

/** The board's page asks Google for fonts. That tells a third party of each visit, and stalls where there is no internet. */
const FOREIGN_LINK = /<link href="https:[^>]*>/g;

export async function serveBoard(fastify: FastifyInstance, queues: Queues): Promise<void> {
  const serverAdapter = new FastifyAdapter().setBasePath(BOARD_PATH);
  createBullBoard({
    serverAdapter,
    queues: queues.bullBoardAdapters(),
    options: { uiConfig: { boardTitle: 'shootkeeper', hideRedisDetails: true } },
  });
  await fastify.register(async (scope) => {
    declareAccess(scope, 'board');
    // The board's own answer to an outage is a 500 in the driver's words.
    scope.addHook('preHandler', (request, reply, done) => {
      if (!request.routeOptions.url?.startsWith(`${BOARD_PATH}/api/`)) return done();
      queues.ping().then(
        () => done(),
        ({ message }: Error) => sendProblem(reply, new Problem(503, 'redis_unavailable', `${message} Try again.`)),
      );
    });
    scope.addHook('onSend', async (_request, reply, payload) => {
      const isPage = typeof payload === 'string' && String(reply.getHeader('content-type')).startsWith('text/html');
      return isPage ? payload.replace(FOREIGN_LINK, '') : payload;
    });
    await scope.register(serverAdapter.registerPlugin(), { prefix: BOARD_PATH });
  });
}
