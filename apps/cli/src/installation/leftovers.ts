import {
  fieldOf,
  HISTORY_FINALIZER,
  INSTALLATION_LABEL,
  isBeingDeleted,
  type Shoot,
  wantsHibernation,
} from '@app/lifecycle';
import { fullName } from '../clusters/find.js';
import { countOf, oneLine, someOf } from '../terminal/text.js';
import type { Installation, Survey } from './marks.js';

export function namesOf(shoots: Shoot[]): string {
  return someOf(shoots.map(({ metadata }) => fullName(metadata)));
}

/** What an uninstall leaves unfinished or untouched, for the user to weigh first. */
export function leftovers(found: Survey, installation: Installation, namespaces: string[]): string[] {
  const { ours, unclaimed, others } = found;
  const deleting = ours.filter(isBeingDeleted);
  const resting = ours.filter((shoot) => !isBeingDeleted(shoot));
  const clusters = [...(installation.clusters?.values() ?? [])];
  const elsewhere = [...new Set(clusters.map(({ namespace }) => namespace))].filter((n) => !namespaces.includes(n));
  return [
    ...(installation.clusters ? calledOff(resting, installation) : maybeRetained(resting)),
    deleting.length > 0 && `Gardener goes on deleting these, and nobody will retry or force: ${namesOf(deleting)}.`,
    elsewhere.length > 0 && `There are clusters in ${elsewhere.join(', ')} too. Add that to SHOOTKEEPER_NAMESPACES.`,
    unclaimed.length > 0 &&
      `These have marks but no label ${INSTALLATION_LABEL}, so they are left alone: ${namesOf(unclaimed)}. ` +
        `If they are yours, label them so or take ${HISTORY_FINALIZER} off with kubectl.`,
    ...[...others].map(([id, count]) => `The installation ${id} has ${countOf(count, 'Shoot')} here, left alone.`),
  ].filter((warning) => warning !== false);
}

/** Only the database knows what retention replaced, so it is printed while it can be. */
function calledOff(shoots: Shoot[], { clusters }: Installation): string[] {
  return shoots.flatMap(({ metadata }) => {
    const cluster = clusters?.get(metadata.uid);
    const before = cluster?.work.undo?.hibernation;
    if (before === undefined) {
      return cluster?.deletion ? `${fullName(metadata)} was to be deleted, and now will not be.` : [];
    }
    const schedules = fieldOf(before, 'schedules');
    const suspended = schedules ? `, and these schedules stay suspended: ${JSON.stringify(schedules)}` : '';
    return oneLine(
      `${fullName(metadata)} is retained. It will stay hibernated and never be deleted${suspended}. ` +
        'To undo that, `shootkeeper restore` or `release` it while a worker still runs.',
    );
  });
}

function maybeRetained(shoots: Shoot[]): string[] {
  const asleep = shoots.filter((shoot) => wantsHibernation(shoot) && !fieldOf(shoot.spec.hibernation, 'schedules'));
  if (asleep.length === 0) return [];
  return [
    `These are hibernated with no schedule, so they may be retained, with their schedules suspended: ${namesOf(asleep)}. ` +
      'Only the database knows. They will stay hibernated and never be deleted.',
  ];
}
