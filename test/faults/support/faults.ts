// The faults that the matrix and the soak share. Each begins when it is called.
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { isShootWrite, type Interceptor } from '../../../apps/devstack/src/garden/index.js';
import type { Program } from '../../../apps/devstack/src/programs/index.js';
import { eventually, type System } from '../../support/index.js';
import type { Stage } from './stage.js';

export interface Begun {
  /** Brings back what failed. Without it, the system has to get over the fault by itself. */
  end?(): unknown;
  /** Resolves once the system has got over a fault that work can partly go on under. */
  overcome?(): Promise<unknown>;
  /** Makes the system whole for the next fault, once work has resumed. */
  tidy?(): unknown;
}

export type Fault = (stage: Stage) => Begun | Promise<Begun>;

const REDIS_SNAPSHOT_SETTINGS = ['dir', 'dbfilename'];
const SERVER_ERRORS = [{ status: 500 }, { status: 502, body: 'Bad Gateway' }, { status: 503 }, { status: 504 }];

export const workerKilled: Fault = async ({ system }) => ({ tidy: await killed(system.workers[0]) });

export const apiKilled: Fault = async ({ system }) => ({ tidy: await killed(system.apis[0]) });

export const workerFrozen: Fault = ({ system }) => {
  system.workers[0].freeze();
  return { tidy: () => system.workers[0].resume() };
};

/** It comes back with no jobs. */
export const redisKilled: Fault = async ({ system }) => ({ end: await killed(system.redis) });

/** It comes back with the jobs that it had, the running ones included. */
export const redisRestarted: Fault = async ({ system }) => {
  const snapshot = await withRedis(system, async (redis) => {
    await redis.save();
    const settings = REDIS_SNAPSHOT_SETTINGS.map((name) => redis.config('GET', name) as Promise<string[]>);
    return join(...(await Promise.all(settings)).map(([, value]) => value));
  });
  const start = await killed(system.redis);
  return { end: () => start().finally(() => rm(snapshot)) };
};

/** Connections stay open and nothing is answered, as when the network between fails. */
export const redisFrozen: Fault = ({ system: { redis } }) => {
  redis.freeze();
  return { end: () => redis.resume() };
};

/** No connection breaks, so nothing tells a worker. */
export const redisEmptied: Fault = async ({ system }) => {
  await withRedis(system, (redis) => redis.flushall());
  return {};
};

export const postgresRestarted: Fault = async ({ system }) => {
  await system.postgres.stop();
  return { end: () => system.postgres.start() };
};

export const postgresCrashed: Fault = async ({ system }) => ({ end: await killed(system.postgres) });

export const gardenDown: Fault = async ({ system: { garden } }) => {
  await garden.down();
  return { end: () => garden.up() };
};

export const gardenSlow = intercepting(() => sleep(1000));

/** Nothing is answered. At the end it all goes through, the requests that were given up on included. */
export const gardenHung: Fault = ({ system }) => {
  const { promise, resolve } = Promise.withResolvers<void>();
  const remove = system.garden.intercept(() => promise);
  return { end: () => [remove(), resolve()] };
};

export const garden429 = intercepting(() => ({ respond: { status: 429, retryAfterSeconds: 1 } }));

export const garden5xx: Fault = ({ system: { garden } }) => {
  let count = 0;
  const end = garden.intercept(() => ({ respond: SERVER_ERRORS[count++ % SERVER_ERRORS.length] }));
  garden.expireWatches();
  return { end };
};

export const repliesLost = intercepting((request) => (isShootWrite(request) ? { dropReply: true } : undefined));

/** The events from before the 410 are never delivered. */
export const watchExpired: Fault = ({ system: { garden } }) => {
  garden.silenceWatches();
  return { end: () => garden.expireWatches() };
};

export const watchSilent: Fault = ({ system: { garden } }) => {
  // A watch that is being renewed at this moment would escape a single stroke.
  for (const afterMs of [1000, 2000, 3000]) setTimeout(garden.silenceWatches, afterMs);
  garden.silenceWatches();
  const allReplaced = () => eventually(() => garden.countSilentWatches() === 0, { timeoutMs: 180_000 });
  return { overcome: () => sleep(3000).then(allReplaced) };
};

/** The old token is refused from this moment. */
export const kubeconfigRotated: Fault = async ({ system }) => {
  await system.garden.rotateCredentials();
  const { token } = system.gardenUser.endpoint;
  system.secrets[`rotated token ${Object.keys(system.secrets).length}`] = token;
  return {};
};

export const kubeconfigSwapped: Fault = async (stage) => {
  const path = stage.system.gardenUser.kubeconfigPath;
  const replaceWith = async (text: string) => {
    await writeFile(`${path}.swap`, text);
    await rename(`${path}.swap`, path);
  };
  const ours = await readFile(path, 'utf8');
  await replaceWith(await readFile((await stage.anotherGarden()).kubeconfigPath, 'utf8'));
  return { end: () => replaceWith(ours) };
};

async function killed(program: Program) {
  await program.kill();
  return () => program.start();
}

function intercepting(interceptor: Interceptor): Fault {
  return ({ system }) => ({ end: system.garden.intercept(interceptor) });
}

export async function withRedis<T>(system: System, work: (redis: Redis) => Promise<T>) {
  const redis = new Redis(system.redis.url, { maxRetriesPerRequest: null });
  try {
    return await work(redis);
  } finally {
    redis.disconnect();
  }
}
