import { refuseAny } from '@app/commands';
import { type PageQuery, type Policy, type PolicyInput, type PolicyList, ResourceName } from '@app/contract';
import { type Fault, graceExpressionFault } from '@app/lifecycle';
import { CleanerRepository, Database, DEFAULT_POLICY, PolicyRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { paginate, Problem } from '../http/index.js';
import { checkRepeatedName, refuseIfUsed } from './named.js';

@Injectable()
export class PoliciesService {
  constructor(
    private readonly db: Database,
    private readonly policies: PolicyRepository,
    private readonly cleaners: CleanerRepository,
  ) {}

  list(query: PageQuery): Promise<PolicyList> {
    return paginate(query, {
      position: ResourceName,
      fetch: (after, take) => this.policies.list({ after, take }),
      positionOf: ({ name }) => name,
      view: (policy) => policy,
    });
  }

  async get(name: string): Promise<Policy> {
    const policy = await this.policies.find(name);
    if (!policy) throw Problem.notFound(`There is no policy ${name}. GET /v1/admin/policies lists them.`);
    return policy;
  }

  put(name: string, input: PolicyInput, dryRun: boolean): Promise<Policy> {
    checkRepeatedName(name, input.name);
    const policy = { ...input, name };
    return this.db.transaction(async () => {
      refuseAny(await this.faultsOf(policy));
      if (!dryRun) await this.policies.put(policy);
      return policy;
    });
  }

  async remove(name: string): Promise<Policy> {
    const policy = await this.get(name);
    refuseIfUsed(
      `policy ${name}`,
      name === DEFAULT_POLICY ? ['every cluster that names no other'] : await this.policies.remove(name),
    );
    return policy;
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
