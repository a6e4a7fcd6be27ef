import assert from 'node:assert/strict';
import { openCluster, type ClusterConnection } from '@app/gardener';
import { parse, stringify } from 'yaml';
import type { Check } from '../check.js';

/** What the inventory for a leak report reads. */
const KINDS = ['Node', 'Service', 'PersistentVolume'];

async function readInventory(cluster: ClusterConnection) {
  try {
    for (const kind of KINDS) await Array.fromAsync(cluster.list({ group: '', version: 'v1', kind }));
  } finally {
    cluster.close();
  }
}

export const ENTERING: Check[] = [
  ...(['viewer', 'admin'] as const).map((access): Check => ({
    name: `The ${access} kubeconfig reads the cluster's Nodes, Services and PersistentVolumes`,
    run: async ({ garden, shoot }) => readInventory(await garden.enterCluster(shoot.ref, { access })),
  })),
  {
    name: 'A kubeconfig says when it expires, which is no later than was asked for',
    async run({ garden, shoot }) {
      const { expiresAt } = await garden.requestKubeconfig(shoot.ref, { access: 'viewer', expirationSeconds: 600 });
      const seconds = (+expiresAt - +(await garden.serverTime())) / 1000;
      assert(seconds > 0 && seconds <= 605, `It lasts ${seconds} seconds, and 600 were asked for.`);
    },
  },
  {
    name: 'The cluster answers at its internal address, the only one while a hibernated cluster is deleted',
    async run({ garden, shoot }) {
      const issued = await garden.requestKubeconfig(shoot.ref, { access: 'viewer', expirationSeconds: 600 });
      const kubeconfig = parse(issued.kubeconfig);
      const internal = kubeconfig.contexts.find(({ name }) => name.endsWith('-internal'));
      assert(internal, 'The kubeconfig has no context whose name ends in -internal.');
      await readInventory(openCluster(stringify({ ...kubeconfig, 'current-context': internal.name }), 'the cluster'));
    },
  },
];
