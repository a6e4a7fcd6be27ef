import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import type { BrokerBinding } from '../generated/client.js';

type BindingKey = Pick<BrokerBinding, 'clusterId' | 'id'>;

@Injectable()
export class BrokerRepository {
  constructor(private readonly db: Database) {}

  /** The cluster that holds this external id or, if none does, the last one that held it. */
  async clusterIdOf(tenant: string, externalId: string): Promise<string | null> {
    const cluster = await this.db.client.cluster.findFirst({
      where: { tenant, externalId },
      orderBy: { closedAt: { sort: 'desc', nulls: 'first' } },
      select: { id: true },
    });
    return cluster?.id ?? null;
  }

  async planNames(among: string[] | undefined): Promise<string[]> {
    const plans = await this.db.client.plan.findMany({
      where: { name: { in: among } },
      orderBy: { name: 'asc' },
      select: { name: true },
    });
    return plans.map(({ name }) => name);
  }

  binding({ clusterId, id }: BindingKey): Promise<BrokerBinding | null> {
    return this.db.client.brokerBinding.findUnique({ where: { clusterId_id: { clusterId, id } } });
  }

  /** False if the cluster has a binding with this id. */
  async addBinding(data: BrokerBinding): Promise<boolean> {
    return (await this.db.client.brokerBinding.createMany({ data, skipDuplicates: true })).count > 0;
  }

  /** False if there is no such binding. */
  async removeBinding({ clusterId, id }: BindingKey): Promise<boolean> {
    return (await this.db.client.brokerBinding.deleteMany({ where: { clusterId, id } })).count > 0;
  }
}
