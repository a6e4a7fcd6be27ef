import { BUILT_IN_CLEANERS, parseSchedule, syntaxErrorsOf, warningsOf } from '@app/cleaner';
import { DomainError } from '@app/commands';
import type { Cleaner, CleanerList, DryRunQuery, PageQuery, Principal } from '@app/contract';
import type { JsonObject } from '@app/lifecycle';
import { CleanerRepository, Database, type StoredCleaner } from '@app/store';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { paginate } from '../http/index.js';
import { checkRepeatedName, found, type Kind, NamedChanges } from '../resources/named-changes.js';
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
  throw DomainError.conflict('built_in', `${name} is built in and stays as it is. Store your own under another name.`);
}

@Injectable()
export class CleanersService {
  private readonly kind: Kind<Cleaner> = {
    kind: 'cleaner',
    repository: {
      lock: (name) => this.cleaners.lock(name).then((stored) => stored && viewOf(stored)),
      remove: (name) => this.removeUnlessUsed(name),
    },
  };

  constructor(
    private readonly db: Database,
    private readonly cleaners: CleanerRepository,
    private readonly changes: NamedChanges,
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
    return viewOf(found('cleaner', name, await this.cleaners.find(name)));
  }

  async put(caller: Principal, name: string, input: CleanerInput, { dryRun }: DryRunQuery): Promise<Cleaner> {
    const { apiVersion, kind, metadata, spec } = input;
    checkRepeatedName(name, input.name);
    const errors = await syntaxErrorsOf(spec);
    if (errors.length > 0) throw DomainError.invalid(errors);
    refuseIfBuiltIn(name);

    const manifest = { apiVersion, kind, metadata, spec };
    const after = viewOf({ name, builtIn: false, manifest });
    if (dryRun) return after;
    return this.changes.put(caller, { ...this.kind, name, dryRun }, async () => {
      await this.cleaners.put(name, manifest, spec.schedule ? parseSchedule(spec.schedule)(await this.db.now()) : null);
      return after;
    });
  }

  remove(caller: Principal, name: string): Promise<Cleaner> {
    return this.changes.remove(caller, this.kind, name);
  }

  private async removeUnlessUsed(name: string): Promise<void> {
    refuseIfBuiltIn(name);
    const policies = await this.cleaners.removeUnlessUsed(name);
    if (policies.length === 0) return;
    const detail = `Take ${name} out of unblock and housekeeping in these policies first: ${policies.join(', ')}.`;
    throw DomainError.conflict('in_use', detail);
  }
}
