import { startRedis, type Redis } from '../../apps/devstack/src/programs/index.js';

/** Call at the top of a test file for a Redis of its own: `const redis = useRedis()`, then `redis().url` in a test. */
export function useRedis(): () => Redis {
  let redis: Redis;
  beforeAll(async () => {
    redis = await startRedis();
  });
  afterAll(() => redis?.kill());
  return () => redis;
}
