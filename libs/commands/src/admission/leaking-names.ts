import type { Cluster } from '@app/lifecycle';
import { type LeakedName, PolicyRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { DomainError } from '../model/domain-error.js';

/** A Shoot under the name of an open leak would take over the leaked networks. A policy can refuse that. */
@Injectable()
export class LeakingNames {
  constructor(private readonly policies: PolicyRepository) {}

  /** `leaked` are the open leaks under its name. The policy of the new cluster counts, and so does that of one that leaked. */
  async admit({ namespace, name, policy }: Cluster, leaked: LeakedName[]): Promise<void> {
    const open = leaked.filter((leak) => leak.namespace === namespace);
    if (open.length === 0) return;
    for (const each of new Set([policy, ...open.map((leak) => leak.policy)])) {
      if (!(await this.policies.find(each))?.holdNameWhileLeaking) continue;
      const message = `An earlier cluster named ${name} has left cloud resources behind. Choose another name, or ask an operator to resolve its leak report.`;
      throw DomainError.conflict('name_leaking', message);
    }
  }
}
