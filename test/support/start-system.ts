import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { DevGarden } from '../../apps/devstack/src/garden/index.js';
import { runProgram, startPostgres, startRedis } from '../../apps/devstack/src/programs/index.js';
import { createDatabase, createEmptyDatabase } from './database.js';
import { startGarden, type GardenOptions } from './garden.js';
import { scratchDir } from './shared-servers.js';
import { System } from './system.js';

export interface SystemOptions extends GardenOptions {
  /** The default is 2. */
  workers?: number;
  /** The default is 1. */
  apis?: number;
  /** More settings for every api and worker. */
  env?: NodeJS.ProcessEnv;
  /** A PostgreSQL of its own, as `system.postgres`, for tests that stop it. */
  ownPostgres?: boolean;
  /** Another system's garden, to be a second installation on its namespaces. */
  sharedGarden?: DevGarden;
  /** The command of an earlier release, which makes the schema and runs the first apis and workers. */
  release?: string;
}

/** Real api and worker processes from dist/, with a database, a Redis and a garden project of their own. */
export async function startSystem(options: SystemOptions = {}): Promise<System> {
  const { workers = 2, apis = 1, env, ownPostgres, sharedGarden, release, ...gardenOptions } = options;
  const dir = await scratchDir();
  const cleanups: (() => Promise<unknown>)[] = [];
  const cleanUp = async () => {
    for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  };

  try {
    const redis = await startRedis();
    cleanups.push(() => redis.kill());
    const postgres = ownPostgres ? await startPostgres({ dataDir: join(dir, 'postgres'), durable: false }) : undefined;
    if (postgres) cleanups.push(() => postgres.kill());
    const database = await (release ? createEmptyDatabase : createDatabase)(postgres?.url);
    if (release)
      await runProgram({ command: process.execPath, args: [release, 'migrate'], env: { DATABASE_URL: database.url } });
    const garden = sharedGarden ?? (await startGarden(gardenOptions));
    if (!sharedGarden) cleanups.push(() => garden.stop());
    const gardenUser = sharedGarden ? await garden.addUser(`other-${randomBytes(3).toString('hex')}`) : garden.user;

    const token = randomBytes(24).toString('hex');
    const settings = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('SHOOTKEEPER_'))),
      // Every file starts several processes, and compiling their modules is much of that time.
      NODE_COMPILE_CACHE: join(dir, '..', 'compile-cache'),
      DATABASE_URL: database.url,
      REDIS_URL: redis.url,
      KUBECONFIG: gardenUser.kubeconfigPath,
      SHOOTKEEPER_NAMESPACES: garden.namespaces.join(),
      SHOOTKEEPER_ADMIN_TOKEN: token,
      ...env,
    };
    const system = new System({ dir, database, postgres, redis, garden, gardenUser, env: settings, cleanUp });
    cleanups.push(() => Promise.all(system.services.map((service) => service.kill())));
    await Promise.all([
      ...Array.from({ length: apis }, () => system.addApi({}, release)),
      ...Array.from({ length: workers }, () => system.addWorker({}, release)),
    ]);
    await system.waitUntilReady();
    return system;
  } catch (error) {
    await cleanUp();
    throw error;
  }
}
