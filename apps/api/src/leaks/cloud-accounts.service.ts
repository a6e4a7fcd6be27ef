import { DomainError, Namespaces } from '@app/commands';
import {
  type CloudAccount,
  type CloudAccountInput,
  type CloudAccountList,
  type PageQuery,
  type Principal,
  ResourceName,
} from '@app/contract';
import { AuditRepository, CloudAccountRepository, CloudCheckRepository, Database } from '@app/store';
import { Injectable } from '@nestjs/common';
import { paginate } from '../http/index.js';
import { checkRepeatedName } from '../rules/named.js';

@Injectable()
export class CloudAccountsService {
  constructor(
    private readonly db: Database,
    private readonly accounts: CloudAccountRepository,
    private readonly checks: CloudCheckRepository,
    private readonly audit: AuditRepository,
    private readonly namespaces: Namespaces,
  ) {}

  list(query: PageQuery): Promise<CloudAccountList> {
    return paginate(query, {
      position: ResourceName,
      fetch: (after, take) => this.accounts.list({ after, take }),
      positionOf: ({ name }) => name,
      view: (account) => account,
    });
  }

  async get(name: string): Promise<CloudAccount> {
    const account = await this.accounts.find(name);
    if (!account)
      throw DomainError.notFound(`There is no cloud account ${name}. GET /v1/admin/cloud-accounts lists them.`);
    return account;
  }

  put(caller: Principal, name: string, input: CloudAccountInput, dryRun: boolean): Promise<CloudAccount> {
    checkRepeatedName(name, input.name);
    const { provider, roleArn = null, externalId = null } = input;
    input.bindings.forEach(({ namespace }, index) =>
      this.namespaces.resolve(namespace, `bindings[${index}].namespace`),
    );
    const account = { name, provider, roleArn, externalId, bindings: input.bindings };
    return this.db.transaction(async () => {
      await this.accounts.lock();
      await this.refuseTakenBinding(account);
      if (dryRun) return account;
      const before = await this.accounts.find(name);
      await this.accounts.put(account);
      await this.checks.requestAllOf(name);
      const after = await this.get(name);
      await this.audit.record(caller, {
        kind: 'cloudAccount',
        name,
        action: before ? 'update' : 'create',
        before,
        after,
      });
      return after;
    });
  }

  remove(caller: Principal, name: string): Promise<CloudAccount> {
    return this.db.transaction(async () => {
      await this.accounts.lock();
      const before = await this.get(name);
      await this.accounts.remove(name);
      await this.audit.record(caller, { kind: 'cloudAccount', name, action: 'delete', before, after: null });
      return before;
    });
  }

  private async refuseTakenBinding(account: CloudAccount): Promise<void> {
    const taken = await this.accounts.takenBinding(account);
    if (!taken) return;
    const message = `The binding ${taken.namespace}/${taken.name} belongs to the cloud account ${taken.accountName}. Take it out of that account first.`;
    throw DomainError.conflict('binding_taken', message);
  }
}
