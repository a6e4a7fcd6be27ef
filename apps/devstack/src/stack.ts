import { rm } from 'node:fs/promises';
import type { DataDir } from './data-dir.js';
import { startDevGarden, startKubeApiServer, type DevGarden } from './garden/index.js';
import type { Lifetime } from './lifetime.js';
import { freePort, isPortFree, runProgram, Service, shootkeeperCommand } from './programs/index.js';
import { startPostgres, startRedis } from './programs/index.js';
import type { DevSettings } from './settings.js';

export interface Stack {
  url: string;
  token: string;
  databaseUrl: string;
  redisUrl: string;
  workerUrls: string[];
  garden: DevGarden;
}

export async function checkApiPort({ host, port }: DevSettings): Promise<void> {
  const isFree = await isPortFree(port, host).catch((cause: Error) => {
    throw new Error(`Cannot listen on ${host}, port ${port} (${cause.message}). Check HOST and PORT.`, { cause });
  });
  if (!isFree) throw new Error(`Port ${port} on ${host} is in use. Stop what is using it, or set PORT to another.`);
}

export async function startGarden(data: DataDir, lifetime: Lifetime): Promise<DevGarden> {
  console.log('Starting etcd, kube-apiserver and the simulated Gardener ...');
  // The last run's kubeconfig has the last run's port, and others take the file as the sign that we are up.
  await rm(data.path('access', 'shootkeeper.kubeconfig'), { force: true });
  const apiServer = lifetime.keep(
    await startKubeApiServer({ dataDir: data.path('garden'), durable: true, onCrash: lifetime.fail }),
  );
  const audit = { file: data.path('logs', 'garden-audit.jsonl') };
  return lifetime.keep(await startDevGarden({ apiServer, dataDir: data.path('access'), audit }));
}

export async function startShootkeeper(settings: DevSettings, data: DataDir, lifetime: Lifetime): Promise<Stack> {
  const [garden, stores, token] = await Promise.all([
    startGarden(data, lifetime),
    startStores(data, lifetime),
    data.adminToken(),
  ]);
  // These come last, so that nothing in the user's environment can point the dev stack at a real garden or database.
  const env = {
    ...process.env,
    DATABASE_URL: stores.databaseUrl,
    REDIS_URL: stores.redisUrl,
    KUBECONFIG: garden.kubeconfigPath,
    SHOOTKEEPER_NAMESPACES: garden.namespaces.join(),
    SHOOTKEEPER_ADMIN_TOKEN: token,
  };

  console.log(`Starting the api and ${settings.workers === 1 ? 'a worker' : `${settings.workers} workers`} ...`);
  const service = (role: 'api' | 'worker', name: string, address: { host?: string; port: number }): Service =>
    new Service({ role, name, ...address, env, logFile: data.logFile(name), onCrash: lifetime.fail });
  const api = service('api', 'api', { host: settings.host, port: settings.port });
  const workers: Service[] = [];
  for (let number = 1; number <= settings.workers; number++) {
    workers.push(service('worker', `worker-${number}`, { port: await freePort() }));
  }
  await Promise.all([api, ...workers].map((each) => lifetime.keep(each).start()));
  return { url: api.url, token, ...stores, workerUrls: workers.map(({ url }) => url), garden };
}

async function startStores(data: DataDir, lifetime: Lifetime): Promise<{ databaseUrl: string; redisUrl: string }> {
  console.log('Starting PostgreSQL and Redis ...');
  const onCrash = lifetime.fail;
  const redis = lifetime.keep(await startRedis({ logFile: data.logFile('redis'), onCrash }));
  const postgres = lifetime.keep(
    await startPostgres({ dataDir: data.path('postgres'), durable: true, logFile: data.logFile('postgres'), onCrash }),
  );

  console.log('Migrating the database ...');
  await runProgram({
    name: 'shootkeeper migrate',
    command: process.execPath,
    args: [shootkeeperCommand(), 'migrate'],
    env: { ...process.env, DATABASE_URL: postgres.url },
  }).catch((cause: Error) => {
    throw new Error(`${cause.message}\nTo start afresh, remove ${data.root}.`, { cause });
  });
  return { databaseUrl: postgres.url, redisUrl: redis.url };
}
