import type { Queues } from '@app/queue';
import { createBullBoard } from '@bull-board/api';
import { FastifyAdapter } from '@bull-board/fastify';
import type { FastifyInstance } from 'fastify';
import { BOARD_PATH } from '../auth/board-sessions.js';
import { declareAccess } from '../auth/index.js';

export async function serveBoard(fastify: FastifyInstance, queues: Queues): Promise<void> {
  const serverAdapter = new FastifyAdapter().setBasePath(BOARD_PATH);
  createBullBoard({
    serverAdapter,
    queues: queues.bullBoardAdapters(),
    options: { uiConfig: { boardTitle: 'shootkeeper', hideRedisDetails: true } },
  });
  await fastify.register(async (scope) => {
    declareAccess(scope, 'board');
    await scope.register(serverAdapter.registerPlugin(), { prefix: BOARD_PATH });
  });
}
