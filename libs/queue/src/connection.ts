import { Redis, type RedisOptions } from 'ioredis';

const reconnecting = {
  retryStrategy: (attempt) => Math.min(attempt * 100, 1000),
  // After a failover the old primary answers, but only reads.
  reconnectOnError: (error) => error.message.startsWith('READONLY'),
  connectTimeout: 3000,
  disconnectTimeout: 200,
} satisfies RedisOptions;

/** For callers who must not wait: while Redis is down or silent, commands fail instead of queueing. */
export function connectFailingFast(redisUrl: string): Redis {
  return new Redis(redisUrl, {
    ...reconnecting,
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    commandTimeout: 5000,
    socketTimeout: 4000,
  });
}

/** For workers: commands wait until Redis is back. */
export function connectPatiently(redisUrl: string): Redis {
  return new Redis(redisUrl, { ...reconnecting, maxRetriesPerRequest: null, socketTimeout: 8000 });
}
