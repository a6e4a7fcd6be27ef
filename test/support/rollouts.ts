import type { Rollout, RolloutCluster } from '@app/contract';
import { bodyOf } from './api-client.js';
import { eventually, type WaitOptions } from './eventually.js';
import type { System } from './system.js';

export const ROLLOUTS = '/v1/admin/rollouts';

export const toVersion = (version: string) => ({ spec: { kubernetes: { version } } });

export async function startRollout(system: System, request: object) {
  const { id } = bodyOf(await system.api.post(ROLLOUTS, request), 201);
  const path = `${ROLLOUTS}/${id}`;
  const clusters = () => system.api.listAll<RolloutCluster>(`${path}/clusters`);
  return {
    id,
    clusters,
    order: (order: string) => system.api.post(`${path}/${order}`),
    /** Each cluster's status and reason, by its name. */
    standing: async () =>
      Object.fromEntries(
        (await clusters()).map(({ name, status, reason }) => [name, `${status} ${reason ?? ''}`.trim()]),
      ),
    reaches(goal: Rollout['status'] | ((rollout: Rollout) => boolean), wait?: WaitOptions): Promise<Rollout> {
      const check = async () => {
        const rollout = bodyOf(await system.api.get(path), 200);
        if (typeof goal === 'string' ? rollout.status === goal : goal(rollout)) return rollout;
        throw new Error(`It is ${JSON.stringify(rollout)}`);
      };
      return eventually(check, { intervalMs: 200, ...wait });
    },
  };
}

/** The most of these operations that were under way at one moment, by the operations' own times. */
export async function mostAtOnce(system: System, clusters: RolloutCluster[]): Promise<number> {
  const [{ most }] = await system.database.query(
    `WITH ours AS (SELECT created_at, finished_at FROM operations WHERE id = ANY ($1::uuid[]))
     SELECT max((SELECT count(*) FROM ours b WHERE b.created_at <= a.created_at AND b.finished_at > a.created_at))::int AS most
     FROM ours a`,
    [clusters.flatMap(({ operationId }) => operationId ?? [])],
  );
  return most;
}
