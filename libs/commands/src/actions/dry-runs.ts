import type { FieldChange } from '@app/contract';
import { Garden, GardenError, type WriteOptions } from '@app/gardener';
import {
  changedPaths,
  type Cluster,
  desiredOf,
  editOf,
  formatPath,
  gardenWarning,
  isKeptByGardener,
  type JsonObject,
  liveOf,
  manifestOf,
  OPERATION_PATH,
  OUR_PREFIX,
  type Path,
  SETTINGS,
  type Shoot,
  valueAt,
  type Warning,
  withPathsFrom,
  withWarnings,
} from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { DomainError } from '../model/domain-error.js';
import type { Updated } from './update.js';

/** What an update would do. */
export interface Preview {
  cluster: Cluster;
  changes: FieldChange[];
}

/** Sends the write of a dry run to the garden, which judges it and stores nothing. */
@Injectable()
export class DryRuns {
  constructor(private readonly garden: Garden) {}

  /** Returns the cluster with Gardener's warnings. */
  async creation(cluster: Cluster): Promise<Cluster> {
    const { warned } = await ask(cluster, (options) => this.garden.createShoot(manifestOf(cluster), options));
    return warned;
  }

  async update({ before, after, edit }: Updated): Promise<Preview> {
    const settings = changesBetween(settingsOf(before), settingsOf(after));
    if (edit.paths.length === 0) return { cluster: after, changes: settings };
    if (!after.shoot) {
      const changes = changesBetween(desiredOf(before), desiredOf(after));
      return { cluster: await this.creation(after), changes: [...changes, ...settings] };
    }
    const shoot = await this.garden.getShoot(after);
    if (shoot?.metadata.uid !== after.shoot.metadata.uid) {
      throw DomainError.conflict('invalid_state', `The Shoot of cluster ${after.name} is gone from the garden.`);
    }
    const { spec = {}, ...metadata } = editOf(after, shoot, after.work.edit?.paths ?? []) ?? {};
    const patch = { metadata: { uid: shoot.metadata.uid, ...metadata }, spec };
    const { answer, warned } = await ask(after, (options) => this.garden.patchShoot(after, patch, options));
    // Gardener consumes an operation in the very write that asks for it.
    const result = withPathsFrom(after, liveOf(answer), after.work.edit?.operationId ? [OPERATION_PATH] : []);
    return { cluster: warned, changes: [...changesBetween(liveOf(shoot), result), ...settings] };
  }
}

async function ask(
  cluster: Cluster,
  send: (options: WriteOptions) => Promise<Shoot>,
): Promise<{ answer: Shoot; warned: Cluster }> {
  const heard: Warning[] = [];
  const onWarning = (text: string): void => void heard.push(gardenWarning(text));
  const answer = await send({ dryRun: true, onWarning }).catch((error: unknown) => {
    throw error instanceof GardenError ? verdictOf(error, cluster) : error;
  });
  const warnings = withWarnings(cluster.work.warnings ?? [], heard);
  return { answer, warned: { ...cluster, work: { ...cluster.work, warnings } } };
}

/** In a dry run, a refusal is the answer that the caller asked for, and no fault of the api's. */
function verdictOf(error: GardenError, { name, namespace }: Cluster): Error {
  if (error.kind === 'already_exists') {
    return DomainError.conflict('name_taken', `A Shoot named ${name} exists in ${namespace}. Choose another name.`);
  }
  if (error.kind !== 'invalid' && error.kind !== 'forbidden') return error;
  const causes = error.causes.map(({ field, message }) => ({ path: field, message }));
  const errors = causes.length > 0 ? causes : [{ path: '', message: error.gardenMessage }];
  return new DomainError('invalid', 'garden_refused', error.message, { errors });
}

/** What an update changes on record, without asking the garden. */
export function recordedChanges({ before, after }: Updated): FieldChange[] {
  return [
    ...changesBetween(desiredOf(before), desiredOf(after)),
    ...changesBetween(settingsOf(before), settingsOf(after)),
  ];
}

function settingsOf(cluster: Cluster): JsonObject {
  const keys = [...SETTINGS, 'tenant', 'externalId', 'plan', 'planRevision'] as const;
  return { ...Object.fromEntries(keys.map((key) => [key, cluster[key]])), locked: cluster.terms.locked };
}

function isBookkeeping(path: Path): boolean {
  const key = path[1];
  return isKeptByGardener(path) || (typeof key === 'string' && key.startsWith(OUR_PREFIX));
}

function changesBetween(before: JsonObject, after: JsonObject): FieldChange[] {
  return changedPaths(before, after)
    .filter((path) => !isBookkeeping(path))
    .map((path) => ({ path: formatPath(path), from: valueAt(before, path) ?? null, to: valueAt(after, path) ?? null }));
}
