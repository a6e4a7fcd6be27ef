import assert from 'node:assert/strict';
import { FORCE_CONFIRMATION } from '@app/lifecycle';
import { refused, type Check, type Context } from '../check.js';

function tryToCreate({ garden, shoot, template }: Context, change: { metadata?: object; spec?: object }, onWarning?) {
  const manifest = shoot.manifest({ ...template, spec: { ...template.spec, ...change.spec } }, change.metadata);
  return garden.createShoot(manifest, { dryRun: true, onWarning });
}

export const DRY_RUNS: Check[] = [
  {
    name: 'A dry run of the template is accepted, gets a full Kubernetes version, and stores nothing',
    isNeeded: true,
    async run(context) {
      const { spec }: any = await tryToCreate(context, {});
      assert.match(spec.kubernetes.version, /^\d+\.\d+\.\d+$/);
      assert(!(await context.shoot.find()), 'The dry run stored the Shoot.');
    },
  },
  {
    name: 'An unknown field is dropped, with a warning that names it',
    async run(context) {
      const warnings: string[] = [];
      const { spec } = await tryToCreate(context, { spec: { hibernaton: {} } }, (text) => warnings.push(text));
      assert(!('hibernaton' in spec), 'The garden kept the field.');
      assert.match(warnings.join('\n'), /spec\.hibernaton/);
    },
  },
  {
    name: 'A name that is too long for the project is refused, and the refusal names the field',
    async run(context) {
      const name = context.shoot.ref.name.padEnd(21, 'x');
      const { causes } = await refused(tryToCreate(context, { metadata: { name } }), 'invalid');
      assert.deepEqual(
        causes.map(({ field }) => field),
        ['name'],
      );
    },
  },
  {
    name: 'Annotations of more than 256 KiB are refused',
    async run(context) {
      const annotations = { ...context.template.annotations, 'example.com/large': 'x'.repeat(256 * 1024) };
      await refused(tryToCreate(context, { metadata: { annotations } }), 422);
    },
  },
  {
    name: 'An unknown seed is refused in words that name it, even if the status is 500',
    async run(context) {
      const { gardenMessage } = await refused(tryToCreate(context, { spec: { seedName: 'no-such-seed' } }), 500, 403);
      assert.match(gardenMessage, /no-such-seed/);
    },
  },
  {
    name: 'A Shoot cannot be created with the force annotation',
    async run(context) {
      const annotations = { ...context.template.annotations, [FORCE_CONFIRMATION]: 'true' };
      await refused(tryToCreate(context, { metadata: { annotations } }), 422);
    },
  },
];
