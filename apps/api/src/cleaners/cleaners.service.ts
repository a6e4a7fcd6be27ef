import { BUILT_IN_CLEANERS, parseSchedule, syntaxErrorsOf, warningsOf } from '@app/cleaner';
import type { Cleaner, CleanerList, DryRunQuery, PageQuery, Principal } from '@app/contract';
import type { JsonObject } from '@app/lifecycle';
import { AuditRepository, CleanerRepository, Database, type StoredCleaner } from '@app/store';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { paginate, Problem } from '../http/index.js';
import { checkRepeatedName } from '../rules/named.js';
import type { CleanerInput } from './cleaner-input.js';

function viewOf({ name, builtIn, manifest }: Pick<StoredCleaner, 'name' | 'builtIn' | 'manifest'>): Cleaner {
  const { apiVersion, kind, metadata, spec } = manifest;
  const warnings = warningsOf(spec);
  if (metadata?.name && metadata.name !== name) {
    warnings.push(`metadata.name is ${metadata.name}, but policies and runs know this Cleaner as ${name}.`);
  }
  return {
    name,
    builtIn,
    warnings,
    apiVersion,
    kind,
    metadata: (metadata ?? {}) as JsonObject,
    spec: spec as JsonObject,
  };
}

function refuseIfBuiltIn(name: string): void {
  if (!BUILT_IN_CLEANERS.has(name)) return;
  throw new Problem(409, 'built_in', `${name} is built in and stays as it is. Store your own under another name.`);
}

@Injectable()
export class CleanersService {
  constructor(
    private readonly db: Database,
    private readonly cleaners: CleanerRepository,
    private readonly audit: AuditRepository,
  ) {}

  list(query: PageQuery): Promise<CleanerList> {
    return paginate(query, {
      position: z.int32(),
      positionOf: (cleaner: StoredCleaner) => cleaner.position,
      fetch: (after, take) => this.cleaners.list(after ?? 0, take),
      view: viewOf,
    });
  }

  async get(name: string): Promise<Cleaner> {
    const stored = await this.cleaners.find(name);
    if (!stored) throw Problem.notFound(`There is no Cleaner ${name}. GET /v1/admin/cleaners lists them.`);
    return viewOf(stored);
  }

  async put(caller: Principal, name: string, input: CleanerInput, { dryRun }: DryRunQuery): Promise<Cleaner> {
    const { apiVersion, kind, metadata, spec } = input;
    checkRepeatedName(name, input.name);
    const errors = await syntaxErrorsOf(spec);
    if (errors.length > 0) throw Problem.invalid(errors);
    refuseIfBuiltIn(name);

    const manifest = { apiVersion, kind, metadata, spec };
    const after = viewOf({ name, builtIn: false, manifest });
    if (dryRun) return after;
    return this.db.transaction(async () => {
      await this.audit.lock('cleaner', name);
      const stored = await this.cleaners.find(name);
      await this.cleaners.put(name, manifest, spec.schedule ? parseSchedule(spec.schedule)(await this.db.now()) : null);
      const before = stored && viewOf(stored);
      await this.audit.record(caller, { kind: 'cleaner', name, action: before ? 'update' : 'create', before, after });
      return after;
    });
  }

  remove(caller: Principal, name: string): Promise<Cleaner> {
    return this.db.transaction(async () => {
      await this.audit.lock('cleaner', name);
      const before = await this.get(name);
      refuseIfBuiltIn(name);
      const policies = await this.cleaners.removeUnlessUsed(name);
      if (policies.length > 0) {
        const detail = `Take ${name} out of unblock and housekeeping in these policies first: ${policies.join(', ')}.`;
        throw new Problem(409, 'in_use', detail);
      }
      await this.audit.record(caller, { kind: 'cleaner', name, action: 'delete', before, after: null });
      return before;
    });
  }
}
