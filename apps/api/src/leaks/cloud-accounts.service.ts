import { DomainError, Namespaces } from '@app/commands';
import type { CloudAccount, CloudAccountInput, CloudAccountList, PageQuery, Principal } from '@app/contract';
import { CloudAccountRepository, CloudCheckRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { pageByName } from '../http/index.js';
import { checkRepeatedName, found, NamedChanges } from '../resources/named-changes.js';

@Injectable()
export class CloudAccountsService {
  constructor(
    private readonly changes: NamedChanges,
    private readonly accounts: CloudAccountRepository,
    private readonly checks: CloudCheckRepository,
    private readonly namespaces: Namespaces,
  ) {}

  list(query: PageQuery): Promise<CloudAccountList> {
    return pageByName(query, (after, take) => this.accounts.list({ after, take }));
  }

  async get(name: string): Promise<CloudAccount> {
    return found('cloudAccount', name, await this.accounts.find(name));
  }

  put(caller: Principal, name: string, input: CloudAccountInput, dryRun: boolean): Promise<CloudAccount> {
    checkRepeatedName(name, input.name);
    const { provider, roleArn = null, externalId = null } = input;
    input.bindings.forEach(({ namespace }, index) =>
      this.namespaces.resolve(namespace, `bindings[${index}].namespace`),
    );
    const account = { name, provider, roleArn, externalId, bindings: input.bindings };
    return this.changes.put(caller, { kind: 'cloudAccount', repository: this.accounts, name, dryRun }, async () => {
      await this.refuseTakenBinding(account);
      if (dryRun) return account;
      await this.accounts.put(account);
      await this.checks.requestAllOf(name);
      return this.get(name);
    });
  }

  remove(caller: Principal, name: string): Promise<CloudAccount> {
    return this.changes.remove(caller, { kind: 'cloudAccount', repository: this.accounts }, name);
  }

  private async refuseTakenBinding(account: CloudAccount): Promise<void> {
    const taken = await this.accounts.takenBinding(account);
    if (!taken) return;
    const message = `The binding ${taken.namespace}/${taken.name} belongs to the cloud account ${taken.accountName}. Take it out of that account first.`;
    throw DomainError.conflict('binding_taken', message);
  }
}
