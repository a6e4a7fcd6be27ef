import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Cluster, CreateCluster, Transition } from '@app/contract';
import { SCRIPT_ANNOTATION, workerlessSpec } from '../../apps/devstack/src/garden/index.js';
import type { DevGarden, GardenUser } from '../../apps/devstack/src/garden/index.js';
import { freePort, Service, type Postgres, type Redis } from '../../apps/devstack/src/programs/index.js';
import { ApiClient, bodyOf } from './api-client.js';
import type { TestDatabase } from './database.js';
import { eventually, type WaitOptions } from './eventually.js';
import { gatherEvidence } from './gather-evidence.js';
import { assertNoViolations } from './witness.js';

interface Parts {
  dir: string;
  database: TestDatabase;
  postgres?: Postgres;
  redis: Redis;
  garden: DevGarden;
  gardenUser: GardenUser;
  env: NodeJS.ProcessEnv;
  cleanUp(): Promise<void>;
}

export interface NewCluster extends Partial<Omit<CreateCluster, 'policy' | 'spec' | 'expiresAt'>> {
  /** What the simulated Gardener does with the Shoot, such as `delete-error:ERR_INFRA_DEPENDENCIES`. */
  script?: string;
  /** A policy's name, or a policy to store for this cluster alone, under the cluster's name. */
  policy?: string | object;
  /** Without a plan, the default is a workerless Shoot. */
  spec?: object;
  expiresAt?: string | null;
}

type ClusterRef = string | { id: string };
const idOf = (cluster: ClusterRef) => (typeof cluster === 'string' ? cluster : cluster.id);

/**
 * One installation. Its `apis`, `workers`, `redis` and `postgres` each have
 * `stop`, `kill`, `start`, `restart`, `freeze` and `resume`, and keep their ports.
 */
export class System {
  readonly apis: Service[] = [];
  readonly workers: Service[] = [];
  readonly database: TestDatabase;
  readonly redis: Redis;
  readonly garden: DevGarden;
  readonly gardenUser: GardenUser;
  /** What each api and worker is started with. */
  readonly env: NodeJS.ProcessEnv;
  readonly token: string;
  /** Values that the witness looks for in logs and records. A test adds those that it makes. */
  readonly secrets: Record<string, string>;
  /** Apis and workers that ended by themselves. They fail `stop`, unless a test that expects one takes it out. */
  readonly crashes: Error[] = [];
  /** A test that erases clusters puts them here first, so that the witness can still judge their Shoots. */
  readonly erased: (Cluster & { transitions: any[] })[] = [];
  private clustersMade = 0;

  constructor(private readonly parts: Parts) {
    this.database = parts.database;
    this.redis = parts.redis;
    this.garden = parts.garden;
    this.gardenUser = parts.gardenUser;
    this.env = parts.env;
    this.token = String(parts.env.SHOOTKEEPER_ADMIN_TOKEN);
    this.secrets = { 'the admin token': this.token, "the garden's first token": parts.gardenUser.endpoint.token };
  }

  get namespace() {
    return this.garden.namespaces[0];
  }

  get services() {
    return [...this.apis, ...this.workers];
  }

  get postgres() {
    if (!this.parts.postgres) throw new Error('This PostgreSQL is shared. Start the system with ownPostgres: true.');
    return this.parts.postgres;
  }

  /** The admin's client of the first api that is running. */
  get api() {
    const api = this.apis.find(({ running }) => running) ?? this.apis[0];
    if (!api) throw new Error('This system has no api.');
    return this.clientOf(api);
  }

  clientOf(service: Service) {
    return new ApiClient(service.url, this.token);
  }

  /** Resolves once it is alive, ready or not. */
  addApi(env?: NodeJS.ProcessEnv, release?: string) {
    return this.add('api', this.apis, env, release);
  }

  addWorker(env?: NodeJS.ProcessEnv, release?: string) {
    return this.add('worker', this.workers, env, release);
  }

  async waitUntilReady() {
    for (const service of this.services.filter(({ running }) => running)) {
      await eventually(async () => bodyOf(await this.clientOf(service).get('/readyz'), 200)).catch((error) => {
        throw new Error(`${service.name} is not ready. ${error.message}\n${service.tail()}`);
      });
    }
  }

  /** POSTs a cluster and gives the answer, without waiting for its Shoot. */
  async createCluster({ script, policy, ...fields }: NewCluster = {}): Promise<Cluster> {
    const { name = `c${++this.clustersMade}`, annotations } = fields;
    if (typeof policy === 'object') bodyOf(await this.api.put(`/v1/admin/policies/${name}`, policy), 200);
    const body = {
      spec: fields.plan ? undefined : workerlessSpec(),
      ...fields,
      name,
      policy: typeof policy === 'object' ? name : policy,
      annotations: script ? { ...annotations, [SCRIPT_ANNOTATION]: script } : annotations,
    };
    return bodyOf(await this.api.post('/v1/clusters', body), 202);
  }

  async createReadyCluster(cluster?: NewCluster) {
    return this.waitFor(await this.createCluster(cluster), 'ready');
  }

  async deleteCluster(cluster: ClusterRef, gracePeriodSeconds?: number): Promise<Cluster> {
    const query = gracePeriodSeconds === undefined ? '' : `?gracePeriodSeconds=${gracePeriodSeconds}`;
    return bodyOf(await this.api.delete(`/v1/clusters/${idOf(cluster)}${query}`), 202);
  }

  async cluster(cluster: ClusterRef): Promise<Cluster> {
    return bodyOf(await this.api.get(`/v1/clusters/${idOf(cluster)}`), 200);
  }

  transitions(cluster: ClusterRef) {
    return this.api.listAll<Transition>(`/v1/clusters/${idOf(cluster)}/transitions`);
  }

  /** Gives the cluster once it is in the state, or meets the condition. It polls, so a brief state can be missed. */
  async waitFor(cluster: ClusterRef, goal: Cluster['state'] | ((cluster: Cluster) => unknown), wait?: WaitOptions) {
    const isReached = typeof goal === 'string' ? ({ state }: Cluster) => state === goal : goal;
    const check = async () => {
      const current = await this.cluster(cluster);
      if (!isReached(current)) throw new Error(`It is ${JSON.stringify(current, null, 2)}`);
      return current;
    };
    try {
      return await eventually(check, wait);
    } catch (error) {
      const report = [`Cluster ${idOf(cluster)} never reached: ${goal}`, (error as Error).message];
      // eslint-disable-next-line preserve-caught-error -- Jest would print the whole cluster twice
      throw new Error([...report, ...(await this.describe(cluster))].join('\n'));
    }
  }

  /** Everything that each api and worker has printed, across restarts, by its name: `api-1`, `worker-2`. */
  logs(): Record<string, string> {
    const read = (file: string) => (existsSync(file) ? readFileSync(file, 'utf8') : '');
    return Object.fromEntries(this.services.map(({ name }) => [name, read(this.logFile(name))]));
  }

  /** Ends everything, and throws if the witness saw an invariant broken or a process crashed. */
  async stop() {
    try {
      // Nothing may move while the evidence is read.
      await Promise.all(this.workers.map((worker) => worker.kill()));
      await this.reviveForReading();
      assertNoViolations(await gatherEvidence(this));
      if (this.crashes.length > 0) throw new Error(this.crashes.map(({ message }) => message).join('\n\n'));
    } finally {
      await this.parts.cleanUp();
    }
  }

  private async add(role: 'api' | 'worker', list: Service[], env?: NodeJS.ProcessEnv, release?: string) {
    const port = await freePort();
    const name = `${role}-${list.length + 1}`;
    const service = new Service({
      role,
      release,
      name,
      port,
      env: { ...this.env, ...env },
      probe: '/healthz',
      logFile: this.logFile(name),
      onCrash: (error) => this.crashes.push(error),
    });
    list.push(service);
    await service.start();
    return service;
  }

  private logFile(name: string) {
    return join(this.parts.dir, `${name}.log`);
  }

  private async describe(cluster: ClusterRef) {
    const history = await this.transitions(cluster).then(
      (transitions) => transitions.map((t) => `  ${t.at} ${t.from} -> ${t.to} ${t.reason} (${t.actor}): ${t.message}`),
      (error) => [`  cannot be read: ${error.message}`],
    );
    const tails = this.services.map((each) => `${each.name}${each.running ? '' : ' (ended)'}:\n${each.tail(10)}`);
    return ['Its transitions:', ...history, ...tails];
  }

  /** A test may end with anything stopped or frozen. */
  private async reviveForReading() {
    const { postgres } = this.parts;
    for (const program of [postgres, this.redis, ...this.apis]) program?.resume();
    if (postgres && !postgres.running) await postgres.start();
    if (!this.apis.some(({ running }) => running)) await this.addApi();
  }
}
