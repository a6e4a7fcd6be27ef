import { DomainError } from '@app/commands';
import type { Principal } from '@app/contract';
import { canonicalJson } from '@app/lifecycle';
import { AuditRepository, Database } from '@app/store';
import { Injectable } from '@nestjs/common';

/** What each kind is called in a message, and the route that lists it. */
const KINDS = {
  tenant: ['tenant', 'admin/tenants'],
  plan: ['plan', 'plans'],
  policy: ['policy', 'admin/policies'],
  cleaner: ['Cleaner', 'admin/cleaners'],
  cloudAccount: ['cloud account', 'admin/cloud-accounts'],
  webhook: ['webhook', 'admin/webhooks'],
} as const;

/** The stored resources of one kind. `lock` gives the current one, and keeps others from changing it meanwhile. */
export interface Kind<T> {
  kind: keyof typeof KINDS;
  repository: {
    lock(name: string): Promise<T | null>;
    /** Gives what still uses the resource. Only if that is nothing is it removed. */
    remove(name: string): Promise<string[] | void>;
  };
}

export function noSuch(kind: keyof typeof KINDS, name: string): DomainError {
  const [noun, list] = KINDS[kind];
  return DomainError.notFound(`There is no ${noun} ${name}. GET /v1/${list} lists them.`);
}

export function found<T>(kind: keyof typeof KINDS, name: string, resource: T | null): T {
  if (!resource) throw noSuch(kind, name);
  return resource;
}

export function checkRepeatedName(name: string, repeated: string | undefined): void {
  if (repeated !== undefined && repeated !== name)
    throw DomainError.invalidField('name', `must be ${name}, as in the path`);
}

/** Changes a named resource, such as a plan, in one transaction with its audit entry. */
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
      const before = found(kind, name, await repository.lock(name));
      const users = await repository.remove(name);
      if (users?.length) {
        const detail = `The ${KINDS[kind][0]} ${name} is in use, among others by: ${users.join(', ')}. Remove it once nothing uses it.`;
        throw DomainError.conflict('in_use', detail);
      }
      const tenant = kind === 'tenant' ? name : null;
      await this.audit.record(caller, { kind, name, action: 'delete', tenant, before, after: null });
      return before;
    });
  }
}
