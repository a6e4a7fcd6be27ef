import type { JsonObject } from '../model/json.js';
import type { Plan } from '../model/plan.js';

export const NODES = 'provider.workers[pool].maximum';
export const SIZE = 'provider.workers[pool].machine.type';

export function aPool(fields: JsonObject = {}): JsonObject {
  return { name: 'pool', machine: { type: 'small' }, minimum: 1, maximum: 2, ...fields };
}

export function aSpec(fields: JsonObject = {}, workers = [aPool()]): JsonObject {
  return { cloudProfile: { name: 'aws' }, region: 'eu', provider: { type: 'aws', workers }, ...fields };
}

export function aPlan(fields: Partial<Plan> = {}): Plan {
  return { name: 'small', revision: 1, spec: aSpec(), overridable: [], policy: 'default', ...fields };
}
