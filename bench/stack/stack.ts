import { randomBytes } from 'node:crypto';
import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { specWithWorkers, workerlessSpec } from '../../apps/devstack/src/garden/index.js';
import { freePort, startPostgres, startRedis } from '../../apps/devstack/src/programs/index.js';
import type { Postgres, Redis } from '../../apps/devstack/src/programs/index.js';
import { runProgram } from '../../apps/devstack/src/programs/program.js';
import { Service, shootkeeperCommand } from '../../apps/devstack/src/programs/shootkeeper.js';
import { untilPasses } from '../../test/support/eventually.js';
import { Api } from '../clients/api.js';
import { inLanes, range } from '../clients/pacing.js';
import { sum } from '../statistics.js';
import { Garden, NAMESPACE } from './garden.js';
import { countStatements } from './statements.js';
import { readCpuTimes } from './usage.js';

export interface Ref {
  id: string;
  name: string;
}

/** The hourly budgets are still counted, but never run out. */
export const LARGE_BUDGETS = { maxDeletionsPerHour: 1_000_000, force: { maxPerHour: 1_000_000 } };

const TENANT = 'bench';
const PLANS = { small: workerlessSpec(), standard: specWithWorkers() };
/** Every limit is set, so every one is counted, but none is reached. */
const LIMITS = { clusters: 1_000_000, nodes: 1_000_000, deletionsPerHour: 1_000_000 };

export interface StackOptions {
  /** Gets a CPU profile from each api and worker. */
  profileDir?: string;
  /** The command of 0.1.0, to run that in place of this checkout. */
  release?: string;
}

/** One api, its workers and their servers, each a real process on loopback, with data in a temporary folder. */
export class Stack {
  garden!: Garden;
  /** As an admin. */
  api!: Api;
  /** As the tenant's provisioner, with a stored token. */
  provisioner!: Api;
  db!: pg.Pool;
  postgres!: Postgres;
  redis!: Redis;
  workers: Service[] = [];
  /** The idle clusters, less those that a row has used up. */
  fleet: Ref[] = [];
  apiProcess!: Service;
  private env: NodeJS.ProcessEnv = {};
  private named = 0;
  private readonly cleanups: (() => unknown)[] = [];

  constructor(readonly options: StackOptions) {}

  async start() {
    const { profileDir, release } = this.options;
    const dir = await mkdtemp(join(tmpdir(), 'shootkeeper-bench-data-'));
    this.cleanups.push(() => rm(dir, { recursive: true, force: true, maxRetries: 3 }));
    // As root, PostgreSQL runs as another user, who must be able to pass through.
    await chmod(dir, 0o711);
    this.postgres = await startPostgres({ dataDir: join(dir, 'postgres'), durable: true });
    this.cleanups.push(() => this.postgres.kill());
    if (profileDir) await countStatements(this.postgres);
    this.redis = await startRedis();
    this.cleanups.push(() => this.redis.kill());
    const migrating = runProgram({
      ...{ command: process.execPath, args: [release ?? shootkeeperCommand(), 'migrate'] },
      env: { DATABASE_URL: this.postgres.url },
    });
    [this.garden] = await Promise.all([Garden.start(join(dir, 'garden')), migrating]);
    this.cleanups.push(() => this.garden.stop());
    this.db = new pg.Pool({ connectionString: this.postgres.url });
    this.cleanups.push(() => this.db.end());

    const token = randomBytes(24).toString('hex');
    this.env = {
      DATABASE_URL: this.postgres.url,
      REDIS_URL: this.redis.url,
      KUBECONFIG: this.garden.address.kubeconfigPath,
      SHOOTKEEPER_NAMESPACES: NAMESPACE,
      SHOOTKEEPER_ADMIN_TOKEN: token,
      SHOOTKEEPER_GARDEN_QPS: '0',
      ...(profileDir && { NODE_OPTIONS: `--cpu-prof --cpu-prof-dir=${JSON.stringify(profileDir)}` }),
    };
    this.cleanups.push(() => this.runWorkers(0));
    [this.apiProcess] = await Promise.all([this.service('api'), this.runWorkers(1)]);
    this.api = new Api(this.apiProcess.url, token);
    this.cleanups.push(() => (this.api.close(), this.apiProcess.stop()));
    await this.api.send('PUT', '/v1/admin/policies/default', LARGE_BUDGETS);
    for (const [name, spec] of Object.entries(PLANS)) await this.api.send('PUT', `/v1/admin/plans/${name}`, { spec });
    const tenant = { namespaces: [NAMESPACE], plans: Object.keys(PLANS), limits: LIMITS };
    // 0.1.0 has no declared tenants.
    if (!release) await this.api.send('PUT', `/v1/admin/tenants/${TENANT}`, tenant);
    const caller = { name: 'platform', role: 'provisioner', tenant: TENANT };
    this.provisioner = this.api.as((await this.api.json('POST', '/v1/admin/tokens', caller)).token);
  }

  async stop() {
    for (const cleanup of this.cleanups.splice(0).reverse()) await cleanup();
  }

  /** Replaces the workers, and resolves once the new ones are ready. */
  async runWorkers(count: number, env: NodeJS.ProcessEnv = {}) {
    await Promise.all(this.workers.splice(0).map((worker) => worker.stop()));
    this.workers = await Promise.all(range(count).map(() => this.service('worker', env)));
  }

  /** Forgets a backlog of creations, since working it off would take minutes. */
  async dropPending() {
    await this.runWorkers(0);
    await this.db.query(`DELETE FROM clusters WHERE state = 'pending'`);
    await this.redis.restart();
    await this.runWorkers(1);
  }

  /** Names that no other row uses. */
  names(count: number) {
    return range(count).map(() => `c${++this.named}`);
  }

  /** Resolves once the api has accepted them. With a plan the provisioner asks, and otherwise an admin. */
  create(count: number, fields: object = {}): Promise<Ref[]> {
    const [api, defaults] =
      'plan' in fields ? [this.provisioner, {}] : [this.api, { tenant: TENANT, spec: PLANS.small }];
    return inLanes(this.names(count), async (name) => {
      const { id } = await api.json('POST', '/v1/clusters', { name, ...defaults, ...fields });
      return { id, name };
    });
  }

  async createReady(count: number, fields: object = {}) {
    const clusters = await this.create(count, fields);
    await this.untilAll(clusters, `state = 'ready'`);
    return clusters;
  }

  async delete(clusters: Ref[], caller = this.provisioner) {
    await inLanes(clusters, ({ id }) => caller.send('DELETE', `/v1/clusters/${id}`));
  }

  async deleteAndWait(clusters: Ref[]) {
    await this.delete(clusters);
    await this.untilAll(clusters, `state = 'deleted'`);
  }

  /** Waits for a condition on their rows. It asks about a few at a time, so that waiting costs next to nothing. */
  async untilAll(clusters: Ref[], condition: string) {
    const sql = `SELECT name, state, attention FROM clusters WHERE id = ANY ($1) AND (${condition}) IS NOT TRUE LIMIT 1`;
    for (let start = 0; start < clusters.length; start += 50) {
      const ids = clusters.slice(start, start + 50).map(({ id }) => id);
      await untilPasses(
        async () => {
          const [late] = (await this.db.query(sql, [ids])).rows;
          if (late) throw new Error(`This cluster never had ${condition}: ${JSON.stringify(late)}`);
        },
        { timeoutMs: 900_000, intervalMs: 100 },
      );
    }
  }

  /** The CPU time so far, in milliseconds, of each part. */
  cpu() {
    const cpuMs = readCpuTimes();
    return {
      api: cpuMs(this.apiProcess.pid),
      worker: sum(this.workers.map(({ pid }) => cpuMs(pid))),
      PostgreSQL: cpuMs(this.postgres.pid),
      Redis: cpuMs(this.redis.pid),
      garden: cpuMs(this.garden.pid),
    };
  }

  /** The CPU time that each part has used since `before`, for each of `count` things. */
  cpuSince(before: ReturnType<Stack['cpu']>, count: number) {
    const used = this.cpu();
    for (const part of Object.keys(used) as (keyof typeof used)[]) used[part] = (used[part] - before[part]) / count;
    return used;
  }

  private async service(role: 'api' | 'worker', env: NodeJS.ProcessEnv = {}) {
    const onCrash = (error: Error) => console.error(error.message);
    const service = new Service({
      role,
      release: this.options.release,
      port: await freePort(),
      env: { ...this.env, ...env },
      onCrash,
    });
    await service.start();
    return service;
  }
}
