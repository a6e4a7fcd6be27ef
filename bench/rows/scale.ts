import { setTimeout as sleep } from 'node:timers/promises';
import { millisecondsOf } from '../clients/pacing.js';
import { copyClusterRows, createTemplate } from '../seed/idle-fleet.js';
import { NAMESPACE } from '../stack/garden.js';
import { startListingGarden } from '../stack/listing-garden.js';
import { peakMegabytes } from '../stack/usage.js';
import { listOf, show } from '../statistics.js';
import type { Row } from './row.js';

/** The worker compares the whole fleet with the database when it starts, and once a minute. This covers two of those. */
const WATCHING_MS = 70_000;

/** A real worker and database with a very large fleet. Only the garden's list and watch are a stand-in. */
export const scale: Row = async function* (stack, { watched: size }) {
  const template = await createTemplate(stack, size);
  const { shoot, copies } = template;
  await copyClusterRows(stack, template);
  const json = JSON.stringify(shoot);
  const { resourceVersion } = shoot.metadata;
  const namespace = await stack.garden.gardener.get<object>(`/api/v1/namespaces/${NAMESPACE}`);
  const garden = await startListingGarden({
    namespace,
    size,
    resourceVersion,
    shoot: (i) => copies[i]!.personal(json),
  });
  // The stand-in does not list the template's own Shoot.
  await stack.db.query(`UPDATE clusters SET closed_at = now(), state = 'released' WHERE id = $1`, [template.id]);
  const versions = async () => Number((await stack.db.query('SELECT sum(version) FROM clusters')).rows[0].sum);
  const before = await versions();
  const common = { clusters: size, unit: '' };
  try {
    const readyMs = await millisecondsOf(() => stack.runWorkers(1, { KUBECONFIG: garden.kubeconfigPath }));
    yield {
      ...{ ...common, what: 'Worker ready, with a stand-in for list and watch', value: readyMs / 1000, unit: 's' },
      ...{ target: ['at most', 120], headline: 7, detail: `${show(stack.cpu().worker / 1000)} s of its CPU time` },
    };

    // Each Shoot is written once more with nothing that matters changed, as by Gardener's health checks.
    const watched = sleep(WATCHING_MS);
    for (const [i, { personal }] of copies.entries()) {
      const version = `"resourceVersion":"${Number(resourceVersion) + i + 1}"`;
      while (!(await garden.modify(personal(json).replace(/"resourceVersion":"\d+"/, version)))) await sleep(50);
    }
    await watched;
    yield {
      ...{ ...common, what: "Worker's peak memory, with that stand-in", value: peakMegabytes(stack.workers[0]?.pid) },
      ...{ unit: 'MB', target: ['under', 1000], headline: 7, detail: `${show(json.length / 1000)} KB a Shoot` },
    };
    yield {
      ...{ ...common, what: 'Garden requests for single idle clusters, with that stand-in' },
      ...{ value: garden.requests.other, target: ['at most', 0], headline: 7, detail: listOf(garden.requests) },
    };
    yield {
      ...common,
      what: 'Writes to idle clusters meanwhile',
      value: (await versions()) - before,
      target: ['at most', 0],
    };
  } finally {
    await stack.runWorkers(0);
    await garden.stop();
  }
};
