import type { CloudAccount } from '@app/contract';
import { factsOf, type Shoot } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import type { Prisma } from '../generated/client.js';

type Binding = CloudAccount['bindings'][number];

const include = {
  bindings: { select: { namespace: true, name: true }, orderBy: [{ namespace: 'asc' }, { name: 'asc' }] },
} satisfies Prisma.CloudAccountInclude;

@Injectable()
export class CloudAccountRepository {
  constructor(private readonly db: Database) {}

  list({ after, take }: { after?: string; take?: number } = {}): Promise<CloudAccount[]> {
    return this.db.client.cloudAccount.findMany({
      where: { name: { gt: after } },
      orderBy: { name: 'asc' },
      take,
      include,
    });
  }

  find(name: string): Promise<CloudAccount | null> {
    return this.db.client.cloudAccount.findUnique({ where: { name }, include });
  }

  async matching(namespace: string, binding: string | null): Promise<Omit<CloudAccount, 'bindings'> | null> {
    if (binding === null) return null;
    return this.db.client.cloudAccount.findFirst({ where: { bindings: { some: { namespace, name: binding } } } });
  }

  /** The region of the newest Shoot that uses the account, if there is one. */
  async regionOf(name: string): Promise<string | null> {
    const bindings = (await this.find(name))?.bindings ?? [];
    const OR = bindings.map((binding) => ({ namespace: binding.namespace, credentialsBinding: binding.name }));
    const newest = await this.db.client.cluster.findFirst({
      where: { OR, shootUid: { not: null } },
      orderBy: { seq: 'desc' },
      select: { shoot: true },
    });
    return newest && factsOf(newest.shoot as unknown as Shoot).region;
  }

  /** Makes changes of accounts take turns until the transaction ends, since two of them can name one binding. */
  async lock(name: string): Promise<CloudAccount | null> {
    await this.db.client.$executeRaw`LOCK TABLE cloud_accounts IN SHARE ROW EXCLUSIVE MODE`;
    return this.find(name);
  }

  /** One of these bindings that another account has. */
  takenBinding({ name, bindings }: CloudAccount): Promise<(Binding & { accountName: string }) | null> {
    return this.db.client.cloudBinding.findFirst({ where: { accountName: { not: name }, OR: bindings } });
  }

  async put({ bindings, ...account }: CloudAccount): Promise<void> {
    const createMany = { data: bindings, skipDuplicates: true };
    await this.db.client.cloudAccount.upsert({
      where: { name: account.name },
      create: { ...account, bindings: { createMany } },
      update: { ...account, bindings: { deleteMany: {}, createMany } },
    });
  }

  async remove(name: string): Promise<void> {
    await this.db.client.cloudAccount.delete({ where: { name } });
  }
}
