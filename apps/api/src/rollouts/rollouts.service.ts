import { DomainError } from '@app/commands';
import type {
  Principal,
  Rollout,
  RolloutClusterList,
  RolloutClusterQuery,
  RolloutList,
  RolloutQuery,
  RolloutRequest,
} from '@app/contract';
import { afterOrder, type JsonObject, type RolloutOrder } from '@app/lifecycle';
import { Queues } from '@app/queue';
import { Database, RolloutItemRepository, rolloutOf, RolloutRepository, type StoredRollout } from '@app/store';
import { Injectable } from '@nestjs/common';
import { pageBySequence, paginate, Sequence } from '../http/index.js';
import { allowedOrders } from './allowed-orders.js';

@Injectable()
export class RolloutsService {
  constructor(
    private readonly db: Database,
    private readonly rollouts: RolloutRepository,
    private readonly items: RolloutItemRepository,
    private readonly queues: Queues,
  ) {}

  start(caller: Principal, request: RolloutRequest): Promise<Rollout> {
    const { selector, patch = null, override, maxParallel, maxFailures } = request;
    const label = selector.label?.map(({ key, value }) => `${key}=${value}`);
    const asSent = { ...selector, ...(label && { label }) } as JsonObject;
    return this.db.transaction(async () => {
      const rollout = await this.rollouts.add({ selector: asSent, patch, override, maxParallel, maxFailures }, caller);
      await this.items.select(rollout.id, selector);
      this.wake(rollout, `A request by ${caller.name}: start.`);
      return this.view(caller, rollout);
    });
  }

  order(caller: Principal, id: string, order: RolloutOrder): Promise<Rollout> {
    return this.db.transaction(async () => {
      const rollout = (await this.rollouts.lock(id)) ?? missing(id);
      const state = afterOrder(rollout, order);
      if (!state)
        throw DomainError.conflict('invalid_state', `Cannot ${order} rollout ${id}: it is ${rollout.status}.`);
      if (order === 'cancel') await this.items.cancelWaiting(id);
      this.wake(rollout, `A request by ${caller.name}: ${order}.`);
      return this.view(caller, await this.rollouts.move(rollout, state, caller, order));
    });
  }

  async get(caller: Principal, id: string): Promise<Rollout> {
    return this.view(caller, (await this.rollouts.find(id)) ?? missing(id));
  }

  async list(caller: Principal, query: RolloutQuery): Promise<RolloutList> {
    const { items, next } = await pageBySequence(
      query,
      (before, take) => this.rollouts.list(query.status, before, take),
      (rollout) => ({ ...rolloutOf(rollout), allowedActions: allowedOrders(caller, rollout) }),
    );
    const counted: Rollout[] = [];
    for (const item of items) counted.push({ ...item, counts: await this.items.counts(item.id) });
    return { items: counted, next };
  }

  async clusters(id: string, query: RolloutClusterQuery): Promise<RolloutClusterList> {
    if (!(await this.rollouts.find(id))) missing(id);
    return paginate(query, {
      position: Sequence,
      fetch: (after, take) => this.items.list(id, { status: query.status, after, take }),
      // Its rows are small, so they are all read at once.
      hasMoreAfter: () => false,
      positionOf: ({ position }) => String(position),
      view: ({ position: _position, ...item }) => item,
    });
  }

  private async view(caller: Principal, rollout: StoredRollout): Promise<Rollout> {
    const counts = await this.items.counts(rollout.id);
    return { ...rolloutOf(rollout), counts, allowedActions: allowedOrders(caller, rollout) };
  }

  private wake({ id }: StoredRollout, why: string): void {
    this.db.afterCommit(() => this.queues.wake('rollouts', { id, name: `rollout ${id}`, tenant: null }, why));
  }
}

function missing(id: string): never {
  throw DomainError.notFound(`There is no rollout ${id}.`);
}
