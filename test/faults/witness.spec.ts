import { gatherEvidence } from '../support/gather-evidence.js';
import { bodyOf } from '../support/index.js';
import { findViolations } from '../support/witness.js';
import { createReady, needs, reach, TEST_TIMEOUT_MS } from './support/observe.js';
import { POLICIES } from './support/policies.js';
import { restartWith } from './support/preload.js';
import { Stage } from './support/stage.js';

it(
  'catches a worker that forces too early, where a sound worker gives it nothing to find',
  async () => {
    const stage = await Stage.start({ workers: 1, apis: 1 });
    const { system } = stage;
    let verdict: unknown;
    try {
      const [early, stale] = await Promise.all([
        createReady(system, { name: 'early', policy: 'patient', script: 'delete-error' }),
        reach(
          system,
          await system.createCluster({ name: 'stale', policy: 'hasty', script: 'stale-error:9000' }),
          'failed',
        ),
      ]);
      await Promise.all([system.deleteCluster(early), system.deleteCluster(stale)]);
      await reach(system, early, needs('deletion_failing'));
      await reach(system, stale, needs('no_listed_error'));
      expect(findViolations(await gatherEvidence(system))).toEqual([]);

      await restartWith(system.workers[0], 'broken-rules.mjs');
      // A change of policy has the worker look at its deletions again.
      for (const name of ['patient', 'hasty'] as const) {
        bodyOf(await system.api.put(`/v1/admin/policies/${name}`, { ...POLICIES[name], overdueSeconds: 9000 }), 200);
      }
      for (const cluster of [early, stale]) await reach(system, cluster, ({ deletion }) => deletion?.forcedAt);
    } finally {
      verdict = await stage.stop().catch(({ message }) => message);
    }
    expect(verdict).toMatch(/forcesTooEarly: \S+\/early was forced \d+ s into a grace period of 3600 s/);
    expect(verdict).toMatch(/forcesWithoutCause: \S+\/stale was forced with no listed error of this deletion/);
  },
  TEST_TIMEOUT_MS,
);
