import assert from 'node:assert/strict';
import semver from 'semver';
import { Skip, type Check } from '../check.js';

/** The first release in which force deletion is on by default. */
const OLDEST_GARDENER = '1.91.0';

export const READING: Check[] = [
  {
    name: "Gardener's own API answers a list of the namespace's Shoots",
    isNeeded: true,
    run: ({ garden, namespace }) => garden.probe(namespace),
  },
  {
    name: `Gardener is v${OLDEST_GARDENER} or later`,
    async run({ garden }) {
      const told = await garden.version();
      const version = semver.coerce(told);
      if (!version) throw new Skip('The garden does not tell its version.');
      assert(semver.gte(version, OLDEST_GARDENER), `The garden runs Gardener ${told}.`);
    },
  },
  {
    name: 'The user has the rights of deploy/garden-rbac.yaml',
    // Without the right to patch and to delete, the suite could not clean up.
    isNeeded: true,
    async run({ garden, namespace }) {
      const needed = [
        ...['get', 'list', 'watch', 'create', 'patch', 'delete'].map((verb) => `${verb} shoots`),
        ...['create shoots/adminkubeconfig', 'create shoots/viewerkubeconfig', 'get namespacedcloudprofiles'],
      ];
      const missing: string[] = [];
      for (const right of needed) {
        const [verb, resource, subresource] = right.split(/[ /]/);
        if (!(await garden.can({ verb, resource, subresource, namespace }))) missing.push(right);
      }
      assert(missing.length === 0, `The user may not: ${missing.join(', ')}.`);
    },
  },
  {
    name: 'The namespace names its Project, and the Project names the namespace',
    async run({ garden, namespace }) {
      const { projectName } = await garden.getNamespace(namespace);
      assert(projectName, 'The namespace has no label project.gardener.cloud/name.');
      const project: any = await garden.getProject(projectName);
      assert.equal(project?.spec.namespace, namespace);
    },
  },
  {
    name: "The template's cloud profile can be read, and lists its versions and regions",
    async run({ garden, namespace, template: { spec } }) {
      const profile: any = await garden.getCloudProfile(
        spec.cloudProfile ?? { name: spec.cloudProfileName },
        namespace,
      );
      assert(profile, 'The garden has no such cloud profile.');
      assert(profile.kubernetes?.versions?.length && profile.regions?.length, 'It lists no version or no region.');
    },
  },
  {
    name: 'A missing Shoot gets a 404 that names it',
    run: async ({ garden, shoot }) => assert.equal(await garden.getShoot(shoot.ref), null),
  },
  {
    name: "The garden's clock is within a minute of this machine's",
    async run({ garden }) {
      const before = Date.now();
      const time = await garden.serverTime();
      assert(+time > before - 60_000 && +time < Date.now() + 60_000, `The garden's clock shows ${time.toISOString()}.`);
    },
  },
];
