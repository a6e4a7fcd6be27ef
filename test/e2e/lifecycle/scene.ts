import type { Cluster } from '@app/contract';
import {
  bodyOf,
  eventually,
  untilPasses,
  type NewCluster,
  startSystem,
  type System,
  type SystemOptions,
} from '../../support/index.js';

export const FORCE = 'confirmation.gardener.cloud/force-deletion';
export const FINALIZER = 'shootkeeper.dev/history';

type Ref = { id: string; name: string };

/** A policy whose waits are seconds rather than hours. */
export const hasty = ({ force = {}, ...rest }: Record<string, any> = {}) => ({
  grace: { defaultSeconds: 2 },
  retry: { limit: 1, afterSeconds: 0 },
  unblock: [],
  ...rest,
  force: { settleSeconds: 1, ...force },
});

/** One system for a test file, and the questions that its tests keep asking. */
export function useScene(options?: SystemOptions) {
  let system: System;
  beforeAll(async () => {
    system = await startSystem(options);
  });
  afterAll(() => system?.stop());

  const landed = (name: string) => system.garden.audit.writes(name);
  const annotating = (name: string, key: string) =>
    landed(name).filter(({ body }: any) => body?.metadata?.annotations?.[key]);
  const scene = {
    get system() {
      return system;
    },
    get api() {
      return system.api;
    },
    get kubectl() {
      return system.garden.admin;
    },
    /** The writes of shootkeeper's that the garden accepted. */
    landed,
    deletes: ({ name }: Ref) => landed(name).filter(({ verb }) => verb === 'delete'),
    forces: ({ name }: Ref) => annotating(name, FORCE),
    retries: ({ name }: Ref) => annotating(name, 'gardener.cloud/operation'),
    shoot: async ({ name }: Ref): Promise<any> => system.garden.admin.getShoot(name),
    reasons: async (cluster: Ref) => (await system.transitions(cluster)).map(({ reason }) => reason),
    states: async (cluster: Ref) =>
      (await system.transitions(cluster)).filter((t) => t.from !== t.to).map(({ to }) => to),
    /** The states from the first that is `state`. A busy worker may never see a cluster being provisioned. */
    async statesFrom(cluster: Ref, state: Cluster['state']): Promise<string[]> {
      const states = await scene.states(cluster);
      expect(states).toContain(state);
      return states.slice(states.indexOf(state));
    },
    attention: (cluster: Ref, reason: string, saying = '') =>
      system.waitFor(cluster, ({ attention }) => attention?.reason === reason && attention.advice.includes(saying)),
    escalate: ({ id }: Ref, action: string, more = {}) =>
      system.api.post(`/v1/admin/clusters/${id}/escalations`, { action, reason: `testing ${action}`, ...more }),
    ask: async ({ id }: Ref, action: string) => bodyOf(await system.api.post(`/v1/clusters/${id}/${action}`), 202),
    patch: async ({ id }: Ref, patch: object) => bodyOf(await system.api.patch(`/v1/clusters/${id}`, patch), 202),
    /** One that the garden answered in time for. */
    diagnosis: ({ id }: Ref) =>
      eventually(async () => {
        const diagnosis = bodyOf(await system.api.get(`/v1/admin/clusters/${id}/diagnosis`), 200);
        return !diagnosis.blockers.some(({ type }: any) => type === 'garden_unreachable') && diagnosis;
      }),
    /**
     * Resolves once the api has read what it takes to refuse this cluster by itself. Until then, it accepts a request
     * rather than wait for a slow garden.
     */
    learnsToRefuse: (cluster: object) =>
      untilPasses(async () =>
        expect((await system.api.post('/v1/clusters?dryRun=true', cluster)).body).toMatchObject({ code: 'invalid' }),
      ),
    leakOf: async ({ id }: Ref) =>
      (await system.api.listAll('/v1/admin/leaks')).find(({ clusterId }) => clusterId === id),
    /** The cluster's latest operation, once it has ended. */
    ended: ({ operation }: any) =>
      eventually(async () => {
        const current = bodyOf(await system.api.get(`/v1/operations/${operation.id}?waitSeconds=30`), 200);
        return current.finishedAt !== null && current;
      }),
    /** A cluster that came up, or failed to, and has been asked to go. */
    async deleting(cluster: NewCluster, gracePeriodSeconds?: number) {
      const created = await system.createCluster({ policy: hasty(), ...cluster });
      await scene.ended(created);
      return system.deleteCluster(created, gracePeriodSeconds);
    },
    /** Resolves once the garden has accepted the deletion. */
    started: (cluster: Ref) => system.waitFor(cluster, ({ deletion }) => deletion?.startedAt),
  };
  return scene;
}
