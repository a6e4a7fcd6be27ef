import assert from 'node:assert/strict';
import {
  annotationOf,
  finalizersOf,
  FORCE_CONFIRMATION,
  GARDENER_FINALIZER,
  OPERATION_ANNOTATION,
} from '@app/lifecycle';
import { refused, type Check, type Context } from '../check.js';
import { APPLIED_FINALIZER, FINALIZER, poll } from '../own-shoot.js';

const OTHER_UID = '00000000-0000-4000-8000-000000000000';
const DRY = { dryRun: true };

async function setHibernation({ shoot, signal, waitMs }: Context, enabled: boolean) {
  await poll('Gardener to allow hibernation', waitMs, signal, () =>
    shoot.patch({ spec: { hibernation: { enabled } } }).catch(async (error) => {
      // After each reconciliation, Gardener refuses until its next health check.
      const constraint = (await shoot.get()).status?.constraints?.find(({ type }) => type === 'HibernationPossible');
      if (error.status !== 403 || !enabled || !constraint || constraint.status === 'False') throw error;
    }),
  );
  const { status } = await shoot.untilSucceeded(signal);
  assert.equal(status?.hibernated ?? false, enabled, `status.hibernated is not ${enabled} after the success.`);
}

export const WRITING: Check[] = [
  {
    name: 'A change of annotations leaves the generation as it is',
    async run({ shoot }) {
      const { before, after } = await shoot.withLatest(async ({ metadata: { generation, resourceVersion } }) => {
        const annotations = { 'conformance.shootkeeper.dev/note': 'changed' };
        return { before: generation, after: await shoot.patch({ metadata: { resourceVersion, annotations } }) };
      });
      assert.equal(after.metadata.generation, before);
    },
  },
  {
    name: 'A patch is refused if it names an old version of the Shoot, or another uid',
    async run({ shoot }) {
      const { resourceVersion } = (await shoot.get()).metadata;
      await shoot.annotate({ 'conformance.shootkeeper.dev/note': 'changed again' });
      await refused(shoot.patch({ metadata: { resourceVersion } }, DRY), 'conflict');
      await refused(shoot.patch({ metadata: { uid: OTHER_UID } }, DRY), 'conflict', 'invalid');
    },
  },
  {
    name: 'Server-side apply adds and removes one finalizer, and leaves the others',
    async run({ garden, shoot }) {
      const { uid } = (await shoot.get()).metadata;
      const apply = async (finalizers?: string[]) => {
        const applied = await garden.applyShoot(
          shoot.ref,
          { metadata: { uid, finalizers } },
          { fieldManager: 'conformance' },
        );
        return [APPLIED_FINALIZER, FINALIZER, GARDENER_FINALIZER].filter((name) =>
          finalizersOf(applied).includes(name),
        );
      };
      assert.deepEqual(await apply([APPLIED_FINALIZER]), [APPLIED_FINALIZER, FINALIZER, GARDENER_FINALIZER]);
      assert.deepEqual(await apply(), [FINALIZER, GARDENER_FINALIZER]);
    },
  },
  {
    name: 'A field that cannot change is refused, and the refusal names it',
    async run({ shoot }) {
      const { causes } = await refused(shoot.patch({ spec: { schedulerName: 'another' } }, DRY), 422);
      assert.match(causes.map(({ field }) => field).join(), /spec\.schedulerName/);
    },
  },
  {
    name: 'A Shoot that is not being deleted cannot be forced',
    run: async ({ shoot }) => void (await refused(shoot.annotate({ [FORCE_CONFIRMATION]: 'true' }, DRY), 422)),
  },
  {
    name: 'The operation retry is stored and starts nothing while the Shoot has not failed',
    async run({ shoot }) {
      const { generation } = (await shoot.get()).metadata;
      const reply = await shoot.annotate({ [OPERATION_ANNOTATION]: 'retry' }, DRY);
      assert.deepEqual([annotationOf(reply, OPERATION_ANNOTATION), reply.metadata.generation], ['retry', generation]);
    },
  },
  {
    name: 'The operation reconcile is consumed, raises the generation, and runs again when it is asked for again',
    async run({ shoot, signal }) {
      for (const time of ['first', 'second']) {
        const { generation } = (await shoot.untilSucceeded(signal)).metadata;
        const reply = await shoot.annotate({ [OPERATION_ANNOTATION]: 'reconcile' });
        assert(!annotationOf(reply, OPERATION_ANNOTATION), `The annotation stayed the ${time} time.`);
        assert(reply.metadata.generation > generation, `The generation did not rise the ${time} time.`);
      }
      await shoot.untilSucceeded(signal);
    },
  },
  {
    name: 'A rotation raises the generation and stays for the gardenlet, and a step out of turn is refused',
    async run({ shoot }) {
      const { generation } = (await shoot.get()).metadata;
      const reply = await shoot.annotate({ [OPERATION_ANNOTATION]: 'rotate-ca-start' }, DRY);
      assert.equal(annotationOf(reply, OPERATION_ANNOTATION), 'rotate-ca-start');
      assert(reply.metadata.generation > generation, 'The generation did not rise.');
      await refused(shoot.annotate({ [OPERATION_ANNOTATION]: 'rotate-ca-complete' }, DRY), 422);
    },
  },
  {
    name: 'Gardener takes the operation maintain, and reconciles the Shoot',
    async run({ shoot, signal }) {
      const { generation } = (await shoot.annotate({ [OPERATION_ANNOTATION]: 'maintain' })).metadata;
      await shoot.until('the maintenance', signal, (each) => each.metadata.generation > generation);
      assert.notEqual(annotationOf(await shoot.untilSucceeded(signal), OPERATION_ANNOTATION), 'maintain');
    },
  },
];

export const POWER: Check[] = [
  {
    name: 'The Shoot hibernates and wakes, and status.hibernated follows',
    async run(context) {
      await setHibernation(context, true);
      await setHibernation(context, false);
    },
  },
  {
    name: 'The Shoot hibernates again, as it does for retention before a deletion',
    run: (context) => setHibernation(context, true),
  },
];
