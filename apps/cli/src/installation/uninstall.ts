import { setTimeout as sleep } from 'node:timers/promises';
import { loadGardenSettings, managedNamespaces } from '@app/config';
import type { Garden } from '@app/gardener';
import type { Shoot } from '@app/lifecycle';
import { InstallationRepository } from '@app/store';
import { describeError } from '@app/telemetry';
import { reportFailure } from '../api/explain.js';
import { inBatches } from '../api/lists.js';
import { fullName } from '../clusters/find.js';
import { Refusal, UsageError } from '../errors.js';
import { confirm, type Consent } from '../terminal/confirm.js';
import { countOf, oneLine, print, tell, warn } from '../terminal/text.js';
import { liveClusters, withDatabase, withGarden } from './connections.js';
import { leftovers, namesOf } from './leftovers.js';
import { type Installation, survey, unmark } from './marks.js';

export interface UninstallOptions extends Consent {
  installation?: string;
  /** In seconds. */
  watch: number;
  dryRun?: boolean;
}

const AT_ONCE = 10;

export async function uninstall(options: UninstallOptions): Promise<void> {
  const settings = loadGardenSettings(process.env);
  const installation = options.installation ? { id: options.installation, clusters: null } : await readInstallation();
  await withGarden(settings, async (garden) => {
    const namespaces = managedNamespaces(settings, garden.defaultNamespace);
    const found = await survey(garden, namespaces, installation);
    const { ours } = found;
    leftovers(found, installation, namespaces).forEach(warn);
    const allClear = `No Shoot in ${namespaces.join(', ')} has marks of the installation ${installation.id}.`;
    if (ours.length === 0) return print(allClear);
    if (options.dryRun) return ours.forEach(({ metadata }) => print(`${fullName(metadata)} unmarked (dry run)`));

    tell('Stop every worker first: one that runs puts the marks back, and so does one that starts later.');
    await confirm(
      `Take shootkeeper's finalizer, labels and annotations off ${countOf(ours.length, 'Shoot')}?`,
      options,
    );
    const failures = await unmarkAll(garden, ours, installation);
    if (failures > 0) throw new Refusal(`The marks are still on ${countOf(failures, 'Shoot')}. Run this again.`);
    await watchForMarks(() => survey(garden, namespaces, installation).then((now) => now.ours), options.watch);
    print(allClear);
  });
}

function readInstallation(): Promise<Installation> {
  if (!process.env.DATABASE_URL?.trim()) {
    throw new UsageError(
      'Set DATABASE_URL or give --installation. `kubectl get shoots -L shootkeeper.dev/installation` shows the id.',
    );
  }
  return withDatabase(async (db) => {
    const clusters: Installation['clusters'] = new Map();
    for await (const { shoot, namespace, name, deletion, work } of liveClusters(db)) {
      if (shoot) clusters.set(shoot.metadata.uid, { namespace, name, deletion, work });
    }
    return { id: await new InstallationRepository(db).id(), clusters };
  });
}

/** Gives the number of failures. Stops early if a whole batch fails, since the garden is then the cause. */
async function unmarkAll(garden: Garden, shoots: Shoot[], installation: Installation): Promise<number> {
  let left = shoots.length;
  for (const batch of inBatches(shoots, AT_ONCE)) {
    const leftBefore = left;
    await Promise.all(
      batch.map(async (shoot) => {
        try {
          await unmark(garden, shoot, installation);
          print(`${fullName(shoot.metadata)} unmarked`);
          left -= 1;
        } catch (error) {
          reportFailure(fullName(shoot.metadata), oneLine(describeError(error)));
        }
      }),
    );
    if (left === leftBefore) break;
  }
  return left;
}

async function watchForMarks(marked: () => Promise<Shoot[]>, seconds: number): Promise<void> {
  if (seconds > 0) tell(`Watching for ${countOf(seconds, 'second')} whether they come back.`);
  const end = Date.now() + seconds * 1000;
  for (;;) {
    const isLastLook = Date.now() >= end;
    const back = await marked();
    if (back.length > 0) {
      throw new Refusal(`The marks are back on ${namesOf(back)}, so a worker still runs. Stop it, and run this again.`);
    }
    if (isLastLook) return;
    await sleep(Math.max(0, Math.min(2000, end - Date.now())));
  }
}
