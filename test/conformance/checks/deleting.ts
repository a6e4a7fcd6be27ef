import assert from 'node:assert/strict';
import {
  DELETION_CONFIRMATION,
  finalizersOf,
  FORCE_CONFIRMATION,
  GARDENER_FINALIZER,
  isBeingDeleted,
} from '@app/lifecycle';
import { refused, Skip, type Check, type Context } from '../check.js';
import { poll } from '../own-shoot.js';

const OTHER_UID = '00000000-0000-4000-8000-000000000000';

export async function checkEndOfDeletion({ shoot, signal }: Context) {
  const ended = await shoot.until(
    'the deletion to end',
    signal,
    (each) => !finalizersOf(each).includes(GARDENER_FINALIZER),
  );
  const { type, state } = ended.status?.lastOperation ?? {};
  assert.deepEqual([type, state], ['Delete', 'Succeeded']);
}

export const DELETING: Check[] = [
  {
    name: 'A DELETE without the confirmation is refused',
    isNeeded: true,
    run: async ({ shoot }) => void (await refused(shoot.sendDelete(), 403)),
  },
  {
    name: 'Under dual approval, the user who confirmed cannot send the DELETE',
    isNeeded: true,
    async run({ shoot, needsApprover }) {
      if (!needsApprover) throw new Skip('The project asks for no dual approval of this Shoot from this user.');
      await shoot.annotate({ [DELETION_CONFIRMATION]: 'true' });
      assert.match((await refused(shoot.sendDelete(), 403)).gardenMessage, /another subject/);
    },
  },
  {
    name: 'A DELETE that names another uid is refused',
    isNeeded: true,
    async run({ garden, approver, needsApprover, shoot }) {
      const { resourceVersion } = (await shoot.annotate({ [DELETION_CONFIRMATION]: 'true' })).metadata;
      const sender = needsApprover ? approver! : garden;
      await refused(sender.deleteShoot(shoot.ref, { uid: OTHER_UID, resourceVersion }), 'conflict');
    },
  },
  {
    name: 'A confirmed DELETE is accepted, and raises the generation',
    isNeeded: true,
    async run({ shoot }) {
      const { generation } = (await shoot.get()).metadata;
      await shoot.confirmAndDelete();
      const deleting = await shoot.get();
      assert(isBeingDeleted(deleting), 'The Shoot has no deletionTimestamp.');
      assert(deleting.metadata.generation > generation, 'The generation did not rise.');
    },
  },
  {
    name: 'During the deletion the spec is frozen, and annotations can still be written',
    async run({ shoot }) {
      const isHibernated = Boolean(((await shoot.get()).spec as any).hibernation?.enabled);
      await refused(shoot.patch({ spec: { hibernation: { enabled: !isHibernated } } }, { dryRun: true }), 422, 403);
      await shoot.annotate({ 'conformance.shootkeeper.dev/note': 'deleting' });
    },
  },
  {
    name: 'Gardener reports that the deletion succeeded and drops its finalizer, while ours keeps the Shoot',
    isNeeded: true,
    run: checkEndOfDeletion,
  },
  {
    name: 'Force is refused while no error has a code that allows it',
    run: async ({ shoot }) =>
      void (await refused(shoot.annotate({ [FORCE_CONFIRMATION]: 'true' }, { dryRun: true }), 422)),
  },
  {
    name: 'The Shoot goes with the last finalizer, and an apply that names its uid does not bring it back',
    async run({ garden, shoot, template, signal, waitMs }) {
      const { uid } = (await shoot.get()).metadata;
      await shoot.removeFinalizers();
      await poll('the Shoot to go', waitMs, signal, async () => !(await shoot.find()));
      const late = garden.applyShoot(shoot.ref, shoot.manifest(template, { uid }), { fieldManager: 'conformance' });
      await refused(late, 'conflict');
    },
  },
];
