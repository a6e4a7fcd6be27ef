import { refuseAny } from '@app/commands';
import type { PageQuery, Policy, PolicyInput, PolicyList, Principal } from '@app/contract';
import { type Fault, graceExpressionFault } from '@app/lifecycle';
import { CleanerRepository, PolicyRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { pageByName } from '../http/index.js';
import { checkRepeatedName, found, NamedChanges } from '../resources/named-changes.js';

@Injectable()
export class PoliciesService {
  constructor(
    private readonly changes: NamedChanges,
    private readonly policies: PolicyRepository,
    private readonly cleaners: CleanerRepository,
  ) {}

  list(query: PageQuery): Promise<PolicyList> {
    return pageByName(query, (after, take) => this.policies.list({ after, take }));
  }

  async get(name: string): Promise<Policy> {
    return found('policy', name, await this.policies.find(name));
  }

  put(caller: Principal, name: string, input: PolicyInput, dryRun: boolean): Promise<Policy> {
    checkRepeatedName(name, input.name);
    const policy = { ...input, name };
    return this.changes.put(caller, { kind: 'policy', repository: this.policies, name, dryRun }, async () => {
      refuseAny(await this.faultsOf(policy));
      if (!dryRun) await this.policies.put(policy);
      return policy;
    });
  }

  remove(caller: Principal, name: string): Promise<Policy> {
    return this.changes.remove(caller, { kind: 'policy', repository: this.policies }, name);
  }

  private async faultsOf(policy: Policy): Promise<Fault[]> {
    const expressionFault = graceExpressionFault(policy.grace.expression);
    const faults =
      expressionFault === null ? [] : [{ path: 'grace.expression', message: `cannot be used: ${expressionFault}` }];
    for (const path of ['unblock', 'housekeeping'] as const) {
      const missing = await this.cleaners.missing(policy[path]);
      if (missing.length > 0)
        faults.push({ path, message: `there is no Cleaner ${missing.join(', ')}; store it first` });
    }
    return faults;
  }
}
