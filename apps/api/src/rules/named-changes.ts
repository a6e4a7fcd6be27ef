import type { Principal } from '@app/contract';
import { canonicalJson } from '@app/lifecycle';
import { AuditRepository, Database } from '@app/store';
import { Injectable } from '@nestjs/common';
import { Problem } from '../http/index.js';

/** The stored resources of one kind. `lock` gives the current one, and keeps others from changing it meanwhile. */
export interface Kind<T> {
  kind: 'tenant' | 'plan' | 'policy';
  repository: {
    lock(name: string): Promise<T | null>;
    /** Gives what still uses the resource. Only if that is nothing is it removed. */
    remove(name: string): Promise<string[]>;
  };
}

export function noSuch(kind: Kind<unknown>['kind'], name: string): Problem {
  const list = { tenant: 'admin/tenants', plan: 'plans', policy: 'admin/policies' }[kind];
  return Problem.notFound(`There is no ${kind} ${name}. GET /v1/${list} lists them.`);
}

/** Changes a tenant, a plan or a policy in one transaction with its audit entry. */
@Injectable()
export class NamedChanges {
  constructor(
    private readonly db: Database,
    private readonly audit: AuditRepository,
  ) {}

  /** `store` gives the resource as it is afterwards. A dry run, or a write that changes nothing, leaves no entry. */
  put<T extends object>(
    caller: Principal,
    { kind, repository, name, dryRun }: Kind<T> & { name: string; dryRun: boolean },
    store: (before: T | null) => Promise<T>,
  ): Promise<T> {
    return this.db.transaction(async () => {
      const before = await repository.lock(name);
      const after = await store(before);
      if (dryRun || canonicalJson(before) === canonicalJson(after)) return after;
      const [action, tenant] = [before ? 'update' : 'create', kind === 'tenant' ? name : null];
      await this.audit.record(caller, { kind, name, action, tenant, before, after });
      return after;
    });
  }

  remove<T extends object>(caller: Principal, { kind, repository }: Kind<T>, name: string): Promise<T> {
    return this.db.transaction(async () => {
      const before = await repository.lock(name);
      if (!before) throw noSuch(kind, name);
      const users = await repository.remove(name);
      if (users.length > 0) {
        const detail = `The ${kind} ${name} is in use, among others by: ${users.join(', ')}. Remove it once nothing uses it.`;
        throw new Problem(409, 'in_use', detail);
      }
      const tenant = kind === 'tenant' ? name : null;
      await this.audit.record(caller, { kind, name, action: 'delete', tenant, before, after: null });
      return before;
    });
  }
}
