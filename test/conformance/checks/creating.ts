import assert from 'node:assert/strict';
import { finalizersOf, GARDENER_FINALIZER, hasSucceeded, type Shoot } from '@app/lifecycle';
import { describeDrift, differencesFrom } from '../../../libs/lifecycle/src/spec/drift.js';
import { refused, Skip, type Check } from '../check.js';
import { FINALIZER, poll, RUN_LABEL } from '../own-shoot.js';

const EXPIRATION = 'shoot.gardener.cloud/expiration-timestamp';

export const CREATING: Check[] = [
  {
    name: 'A new Shoot keeps the label and the finalizer that it was created with',
    isNeeded: true,
    async run({ shoot, template, runId }) {
      const { metadata } = await shoot.create(template);
      assert.equal(metadata.labels?.[RUN_LABEL], runId);
      assert(metadata.finalizers?.includes(FINALIZER), 'The finalizer is missing.');
    },
  },
  {
    name: 'A second create of that name is refused as already existing',
    async run({ garden, shoot, template }) {
      await refused(garden.createShoot(shoot.manifest(template), { dryRun: true }), 'already_exists');
    },
  },
  {
    name: 'Gardener schedules the Shoot, adds its finalizer, and reports success for the current generation',
    isNeeded: true,
    async run({ shoot, signal }) {
      const created = await shoot.untilSucceeded(signal);
      assert(created.spec.seedName, 'spec.seedName is not set.');
      assert(finalizersOf(created).includes(GARDENER_FINALIZER), 'The finalizer "gardener" is missing.');
      assert(created.status?.technicalID, 'status.technicalID, by which a leak report names resources, is not set.');
    },
  },
  {
    name: 'Nothing that Gardener added after the create counts as drift',
    async run({ shoot, template }) {
      // shootkeeper accepts what the reply to its create shows.
      const accepted = differencesFrom(template, shoot.asCreated!).map((each) => JSON.stringify(each));
      const drift = differencesFrom(template, await shoot.get()).filter(
        (each) => !accepted.includes(JSON.stringify(each)),
      );
      assert(drift.length === 0, describeDrift(drift));
    },
  },
  {
    name: 'A list shows the Shoot, and a watch delivers a change to it',
    async run({ garden, namespace, shoot, signal, waitMs }) {
      const [key, nothing] = ['conformance.shootkeeper.dev/watched', () => {}];
      const digest = ({ metadata }: Shoot) => metadata.resourceVersion;
      let lists = 0;
      const watch = garden.watchShoots(namespace, {
        verify: async () => {},
        digest,
        onChange: nothing,
        onSynced: () => lists++,
      });
      try {
        await poll('the list', waitMs, signal, async () => watch.synced);
        assert(watch.get(shoot.ref.name), 'The list lacks the Shoot.');
        await shoot.annotate({ [key]: 'true' });
        await poll('the change', waitMs, signal, async () => watch.get(shoot.ref.name)?.metadata.annotations?.[key]);
        assert(lists === 1, 'The change came only with another list.');
      } finally {
        watch.stop();
      }
    },
  },
  {
    name: "A Quota's lifetime shows as a time in an annotation, which cannot be moved far ahead",
    async run({ shoot, signal }) {
      const time = (await shoot.until('the Shoot to be at rest', signal, hasSucceeded)).metadata.annotations?.[
        EXPIRATION
      ];
      if (time === undefined) throw new Skip("The template's credentials have no Quota with a cluster lifetime.");
      assert(Date.parse(time) > Date.now(), `The annotation holds "${time}".`);
      await refused(shoot.annotate({ [EXPIRATION]: '2999-01-01T00:00:00Z' }, { dryRun: true }), 403);
    },
  },
];
