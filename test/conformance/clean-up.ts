import { patiently } from '@app/gardener';
import { FORCE_CONFIRMATION, hasGivenUp, isBeingDeleted, isForced } from '@app/lifecycle';
import { hasCauseForForce } from './checks/forcing.js';
import { poll, type OwnShoot } from './own-shoot.js';

/** Lets Gardener finish without us. It is quick, so nothing interrupts it. Says whether the Shoot existed. */
export async function startDeletion(shoot: OwnShoot): Promise<boolean> {
  if (!(await shoot.find())) return false;
  const unlessGone = (step: () => Promise<unknown>) =>
    patiently(step).catch(async (error) => {
      if (await shoot.find()) throw error;
    });
  // The finalizer goes first, so that it holds nobody up who has to delete the Shoot by hand.
  await unlessGone(() => shoot.removeFinalizers());
  await unlessGone(async () => isBeingDeleted(await shoot.get()) || shoot.confirmAndDelete());
  return true;
}

/** `mayForce` is for the Shoot of the failing template alone, whose deletion can end in no other way. */
export async function waitUntilGone(shoot: OwnShoot, mayForce: boolean, waitMs: number, signal: AbortSignal) {
  await poll('the Shoot to go', waitMs, signal, async () => {
    const left = await shoot.find();
    if (!left) return true;
    if (mayForce && !isForced(left) && hasCauseForForce(left)) await shoot.annotate({ [FORCE_CONFIRMATION]: 'true' });
    else if (hasGivenUp(left)) throw new Error(`Gardener gave up: ${left.status?.lastOperation?.description}`);
  });
}
