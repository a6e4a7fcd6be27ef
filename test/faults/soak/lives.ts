import { SCRIPT_ANNOTATION, workerlessSpec } from '../../../apps/devstack/src/garden/index.js';
import type { POLICIES } from '../support/policies.js';
import { Lost, type Platform } from './platform.js';

/** One cluster, as its owner sees it. */
export class Owner {
  id = '';

  constructor(
    readonly platform: Platform,
    readonly name: string,
  ) {}

  get admin() {
    return this.platform.system.garden.admin;
  }

  async create(policy: keyof typeof POLICIES, script = 'healthy') {
    const body = { name: this.name, policy, spec: workerlessSpec(), annotations: { [SCRIPT_ANNOTATION]: script } };
    this.id = (await this.platform.send('POST', '/v1/clusters', body)).id;
  }

  async createReady(policy: keyof typeof POLICIES, script?: string) {
    await this.create(policy, script);
    await this.becomes('ready');
  }

  ask(method: string, path = '', body?: object) {
    return this.platform.send(method, `/v1/clusters/${this.id}${path}`, body);
  }

  escalate(action: string) {
    return this.platform.send('POST', `/v1/admin/clusters/${this.id}/escalations`, { action, reason: 'soak' });
  }

  /** A retained cluster's deprovision is still running. In any other state, what was asked for must have ended. */
  becomes(...states: string[]) {
    return this.platform.until(
      this.id,
      states.join(' or '),
      ({ state, operation }) =>
        states.includes(state) && (state === 'retained' || (operation !== 'pending' && operation !== 'running')),
    );
  }

  async delete() {
    await this.ask('DELETE');
    await this.becomes('deleted');
  }

  /** shootkeeper's word that a request was carried out is checked against the garden. */
  async confirm(what: string, holds: (shoot: any) => unknown) {
    const shoot = await this.admin.getShoot(this.name);
    if (!shoot || !holds(shoot)) throw new Lost(`the Shoot ${this.name} is not ${what}`);
  }
}

export interface Life {
  /** In a hundred lives. */
  share: number;
  /** Whether its deletion has to be forced. No other may be. */
  isForced?: boolean;
  live(owner: Owner): Promise<unknown>;
}

export const LIVES = {
  plain: {
    share: 35,
    async live(owner) {
      await owner.createReady('hasty');
      await owner.delete();
    },
  },
  'deleted at once': {
    share: 12,
    async live(owner) {
      await owner.create('hasty');
      await owner.delete();
    },
  },
  updated: {
    share: 8,
    async live(owner) {
      await owner.createReady('hasty');
      await owner.ask('PATCH', '', { labels: { stage: 'second' } });
      await owner.becomes('ready');
      await owner.confirm('relabelled', ({ metadata }) => metadata.labels.stage === 'second');
      await owner.delete();
    },
  },
  hibernated: {
    share: 5,
    async live(owner) {
      await owner.createReady('hasty');
      await owner.ask('POST', '/hibernate');
      await owner.becomes('hibernated');
      await owner.confirm('hibernated', ({ status }) => status.hibernated);
      await owner.delete();
    },
  },
  restored: {
    share: 8,
    async live(owner) {
      await owner.createReady('retaining');
      const { databaseRestores } = owner.platform;
      await owner.ask('DELETE');
      await owner.becomes('retained');
      await owner.ask('POST', '/restore');
      // A backup from before the hibernation does not know that the cluster used to be awake.
      const mayStayAsleep = owner.platform.databaseRestores > databaseRestores;
      const { state } = await owner.becomes('ready', ...(mayStayAsleep ? ['hibernated'] : []));
      await owner.confirm('restored', ({ status }) => status.hibernated === (state === 'hibernated'));
      await owner.ask('DELETE');
      await owner.escalate('purge');
      await owner.becomes('deleted');
    },
  },
  forced: {
    share: 10,
    isForced: true,
    async live(owner) {
      await owner.createReady('hasty', 'delete-error');
      await owner.delete();
    },
  },
  'healed by a retry': {
    share: 6,
    async live(owner) {
      await owner.createReady('patient', 'heals-on-retry');
      await owner.delete();
    },
  },
  'with a stale error': {
    share: 6,
    async live(owner) {
      await owner.create('hasty', 'stale-error:4');
      await owner.becomes('failed');
      await owner.delete();
    },
  },
  'with an error that has no code': {
    share: 5,
    async live(owner) {
      await owner.createReady('hasty', 'text-only');
      await owner.ask('DELETE');
      await owner.platform.until(owner.id, 'flagged', ({ attention }) => attention === 'no_listed_error');
      await owner.admin.setScript(owner.name, 'healthy');
      await owner.escalate('retry');
      await owner.becomes('deleted');
    },
  },
  'deleted with kubectl': {
    share: 5,
    async live(owner) {
      await owner.createReady('patient');
      await owner.admin.deleteShoot(owner.name);
      await owner.becomes('deleted');
    },
  },
} satisfies Record<string, Life>;
