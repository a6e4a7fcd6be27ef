import type { KubeClient } from '../kube/client.js';
import { ignoring } from '../kube/status.js';
import { operationsOf } from '../operations.js';
import {
  CONFIRMATION,
  EXPIRATION,
  FINALIZER,
  hasFinalizer,
  OPERATION,
  pathOf,
  STATUS_LABEL,
  timestamp,
  type Shoot,
} from '../shoot.js';
import { maintain } from './maintenance.js';
import { quotaLifetimeMs } from './script.js';
import type { TrackedShoot } from './tracked-shoot.js';

/** A write that Gardener's controller manager will make to a Shoot. */
export interface Chore {
  dueAt: number;
  run(tracked: TrackedShoot, manager: KubeClient): Promise<void>;
}

const REFUSED_PAUSE_MS = 1_000;

/** The chore that is due first, apart from the hibernation schedules. */
export function nextChore(shoot: Shoot, rateLimitRetryMs: number): Chore | undefined {
  if (!hasFinalizer(shoot, FINALIZER)) return undefined;
  const chores = [statusLabel(shoot), maintenance(shoot), rateLimitRetry(shoot, rateLimitRetryMs), expiry(shoot)];
  return chores.filter((chore) => chore !== undefined).sort((a, b) => a.dueAt - b.dueAt)[0];
}

function statusLabel({ metadata, status }: Shoot): Chore | undefined {
  const health = status?.lastErrors?.length ? 'unhealthy' : 'healthy';
  if (metadata.labels?.[STATUS_LABEL] === health) return undefined;
  return { dueAt: 0, run: (tracked) => tracked.patchMetadata({ labels: { [STATUS_LABEL]: health } }) };
}

function maintenance(shoot: Shoot): Chore | undefined {
  if (shoot.metadata.deletionTimestamp || !operationsOf(shoot).includes('maintain')) return undefined;
  return {
    dueAt: 0,
    async run(tracked, manager) {
      await maintain(manager, pathOf(shoot));
      await tracked.waitFor(() => tracked.shoot !== shoot);
    },
  };
}

/** Gardener retries this one kind of failure by itself, whatever other codes are listed beside it. */
function rateLimitRetry({ metadata, status }: Shoot, afterMs: number): Chore | undefined {
  const { lastOperation: last, lastErrors, observedGeneration } = status ?? {};
  if (last?.state !== 'Failed' || observedGeneration !== metadata.generation) return undefined;
  if (!lastErrors?.some(({ codes }) => codes?.includes('ERR_INFRA_RATE_LIMITS_EXCEEDED'))) return undefined;
  return {
    dueAt: Date.parse(last.lastUpdateTime) + afterMs,
    run: (tracked, manager) => tracked.patch({ metadata: { annotations: { [OPERATION]: 'retry' } } }, manager),
  };
}

/** Under a Quota's cluster lifetime, Gardener first announces the end of a Shoot and then deletes it. */
function expiry(shoot: Shoot): Chore | undefined {
  const { annotations, creationTimestamp, deletionTimestamp } = shoot.metadata;
  const lifetimeMs = quotaLifetimeMs(shoot);
  const announced = annotations?.[EXPIRATION];
  const announce = (time: string): Chore => ({
    dueAt: 0,
    run: (tracked) => tracked.patchMetadata({ annotations: { [EXPIRATION]: time } }),
  });
  if (deletionTimestamp || lifetimeMs === undefined) return undefined;
  if (announced === undefined) return announce(timestamp(Date.parse(creationTimestamp) + lifetimeMs));
  if (Number.isNaN(Date.parse(announced))) return undefined;
  return {
    dueAt: Date.parse(announced),
    async run(tracked, manager) {
      await tracked.patch({ metadata: { annotations: { [CONFIRMATION]: 'true' } } }, manager);
      // Dual approval binds the controller manager too.
      await manager.delete(pathOf(shoot)).catch(ignoring(403));
      await tracked.waitFor(() => Boolean(tracked.shoot.metadata.deletionTimestamp), REFUSED_PAUSE_MS);
    },
  };
}
