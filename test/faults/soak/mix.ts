import { setTimeout as sleep } from 'node:timers/promises';
import { startSystem, type System } from '../../support/index.js';
import { backUp, restore } from '../support/backup.js';
import * as faults from '../support/faults.js';
import { holdWrites, reach } from '../support/observe.js';
import { restartWith } from '../support/preload.js';
import type { Stage } from '../support/stage.js';
import type { Platform } from './platform.js';

export interface Entry {
  begin(stage: Stage, platform: Platform): faults.Begun | Promise<faults.Begun>;
  /** In how many seconds work has to resume. */
  target?: number;
  /** It takes long, so a soak has it once. */
  once?: boolean;
}

/** Strikes while passes are waiting for the garden, so that leases and jobs are held. */
function midWrite(fault: faults.Fault): faults.Fault {
  return async (stage) => {
    const hold = holdWrites(stage.system, () => true);
    await sleep(1500);
    return Promise.try(fault, stage).finally(hold.release);
  };
}

async function clockAhead({ system }: Stage) {
  // It stays ahead for the rest of the soak.
  await restartWith(system.workers[1], 'clock-ahead.mjs');
  return {};
}

/** The second installation asks for names that the first one holds, and deletes what it gets. */
async function secondInstallation({ system }: Stage) {
  const second = await startSystem({ sharedGarden: system.garden, workers: 1 });
  const shoots = await system.garden.admin.listShoots();
  const names = [...shoots.slice(0, 10).map(({ metadata }) => metadata.name), 'second'];
  const live = async (name: string) => {
    const cluster = await second.createCluster({ name });
    await reach(second, cluster, ({ state }) => state === 'ready' || state === 'failed');
    await reach(second, await second.deleteCluster(cluster), 'deleted');
  };
  await Promise.all(names.map(live)).finally(() => second.stop());
  return {};
}

/** The workers go on for a while after the backup, so the garden is ahead of it. */
async function databaseRestored({ system }: { system: System }, platform: Platform) {
  await platform.standingStill(async () => {
    platform.databaseRestores += 1;
    const backup = await backUp(system);
    await sleep(3000);
    const liftPause = await restore(system, backup);
    await liftPause();
  });
  return {};
}

export const MIX: Record<string, Entry> = {
  'worker-killed': { begin: midWrite(faults.workerKilled), target: 10 },
  'worker-frozen': { begin: midWrite(faults.workerFrozen) },
  'worker-clock-ahead': { begin: clockAhead, once: true },
  'api-killed': { begin: faults.apiKilled },
  'redis-killed': { begin: midWrite(faults.redisKilled), target: 10 },
  'redis-restarted': { begin: midWrite(faults.redisRestarted), target: 10 },
  'redis-emptied': { begin: midWrite(faults.redisEmptied), target: 10 },
  'postgres-restarted': { begin: midWrite(faults.postgresRestarted), target: 10 },
  'postgres-crashed': { begin: midWrite(faults.postgresCrashed), target: 10 },
  'garden-down': { begin: faults.gardenDown, target: 10 },
  'garden-slow': { begin: faults.gardenSlow, target: 10 },
  'garden-hung': { begin: faults.gardenHung, target: 10 },
  'garden-429': { begin: faults.garden429, target: 10 },
  'garden-5xx': { begin: faults.garden5xx, target: 10 },
  'replies-lost': { begin: faults.repliesLost, target: 10 },
  'watch-expired': { begin: faults.watchExpired, target: 10 },
  'watch-silent': { begin: faults.watchSilent, target: 120, once: true },
  'kubeconfig-rotated': { begin: faults.kubeconfigRotated },
  'kubeconfig-swapped': { begin: faults.kubeconfigSwapped },
  'second-installation': { begin: secondInstallation, once: true },
  'database-restored': { begin: databaseRestored, once: true },
};
