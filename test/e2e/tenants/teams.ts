import { specWithWorkers } from '../../../apps/devstack/src/garden/index.js';
import { bodyOf, type Reply, type SystemOptions } from '../../support/index.js';
import { useScene } from '../lifecycle/scene.js';

export const NODES = 'provider.workers[pool].maximum';

export const pool = (fields = {}) => ({ name: 'pool', machine: { type: 'local' }, minimum: 1, maximum: 2, ...fields });
export const specWith = (poolFields = {}, fields = {}) => ({
  ...specWithWorkers(),
  provider: { type: 'local', workers: [pool(poolFields)] },
  ...fields,
});

/** The status and the code of a refusal, or the status alone. */
export const verdict = ({ status, body }: Reply) => (status < 400 ? status : `${status} ${body.code}`);

/** A scene in which each test makes a team of its own. */
export function useTeams(options: SystemOptions) {
  const scene = useScene(options);
  const put = async (path: string, body: object) => bodyOf(await scene.api.put(`/v1/admin/${path}`, body), 200);

  /** A tenant, a plan and a provisioner, all under one name. The plan has the parameter `nodes`. */
  async function team(name: string, { plan = {}, tenant = {} }: Record<string, object> = {}) {
    const putPlan = (fields: object) =>
      put(`plans/${name}`, {
        spec: specWith(),
        parameters: { nodes: { path: NODES, maximum: 9 } },
        ...plan,
        ...fields,
      });
    const putTenant = (fields: object) => put(`tenants/${name}`, { ...tenant, ...fields });
    await putPlan({});
    await putTenant({});
    const { token } = bodyOf(
      await scene.api.post('/v1/admin/tokens', { name, role: 'provisioner', tenant: name }),
      201,
    );
    const api = scene.api.as(token);
    let made = 0;
    const request = (fields = {}) => ({ name: `${name}-${++made}`, plan: name, ...fields });
    const create = (fields = {}) => api.post('/v1/clusters', request(fields));
    return {
      ...{ name, token, api, putPlan, putTenant, request, create },
      ready: async (fields = {}) => scene.system.waitFor(bodyOf(await create(fields), 202), 'ready'),
      patch: ({ id }: { id: string }, patch: object) => api.patch(`/v1/clusters/${id}`, patch),
      usage: async () => bodyOf(await api.get('/v1/me'), 200).usage,
    };
  }

  const move = ({ id }: { id: string }, body: object) => scene.api.post(`/v1/admin/clusters/${id}/move`, body);
  const succeeds = async (cluster: object) => expect(await scene.ended(cluster)).toMatchObject({ status: 'succeeded' });
  return { scene, put, team, move, succeeds };
}
