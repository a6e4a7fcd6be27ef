import type { Queue } from 'bullmq';
import type { RedisConnection } from './connection.js';
import { keyOf, type Subject } from './wake-up.js';

/** BullMQ's highest priority. A queue that has not been empty for this many rounds is first come, first served until it is. */
const LAST_ROUND = 2 ** 21 - 1;

/** BullMQ scores a waiting job as its priority times 2^32, plus a counter. */
const ASSIGN_ROUNDS = `
  local waiting, lastRounds, deduplication = KEYS[1], KEYS[2], KEYS[3]
  local first = redis.call('ZRANGE', waiting, 0, 0, 'WITHSCORES')[2]
  if not first then redis.call('DEL', lastRounds) end
  local current = math.max(math.floor((first or 0) / 2 ^ 32), redis.call('HGET', lastRounds, ':current') or 1)
  redis.call('HSET', lastRounds, ':current', current)
  local rounds = {}
  for i = 1, #ARGV, 2 do
    local tenant, key = ARGV[i], ARGV[i + 1]
    local job = redis.call('GET', deduplication .. ':' .. key)
    local round = 0
    if not (job and redis.call('ZSCORE', waiting, job)) then
      round = math.min(math.max(current, (redis.call('HGET', lastRounds, tenant) or 0) + 1), ${LAST_ROUND})
    end
    -- A wake-up that merges into an existing job does not use up a turn.
    if not job then redis.call('HSET', lastRounds, tenant, round) end
    rounds[#rounds + 1] = round
  end
  return rounds`;

/**
 * Gives the round in which each subject's job runs, to be used as its priority. A tenant has one job in each round, and a
 * tenant with nothing waiting joins the current round. So a backlog delays only its own tenant, and nobody is starved.
 * The round is 0 for a subject whose job is waiting already.
 */
export function assignRounds(redis: RedisConnection, queue: Queue, subjects: readonly Subject[]): Promise<number[]> {
  const keys = ['prioritized', 'last-rounds', 'de'].map((key) => queue.toKey(key));
  const pairs = subjects.flatMap((subject) => [subject.tenant ?? '', keyOf(subject)]);
  return redis.eval(ASSIGN_ROUNDS, keys.length, ...keys, ...pairs) as Promise<number[]>;
}
