import type { JsonObject } from './json.js';

export type Scalar = string | number | boolean;

/** One field of the spec that a caller sets by name, within bounds. */
export interface Parameter {
  /** Such as `provider.workers[pool].maximum`, where `pool` is the name of a worker pool. */
  path: string;
  description?: string;
  type?: 'string' | 'integer' | 'number' | 'boolean';
  minimum?: number;
  maximum?: number;
  enum?: Scalar[];
}

/** A field that is left out restricts nothing. */
export interface Plan {
  name: string;
  revision: number;
  description?: string;
  spec: JsonObject;
  overridable: string[];
  policy: string;
  parameters?: Record<string, Parameter>;
  labels?: Record<string, string>;
  lifetime?: { defaultSeconds?: number; maxSeconds?: number };
  deletionProtection?: boolean;
  kubeconfig?: { maxSeconds?: number; access?: ('admin' | 'viewer')[] };
  locked?: string[];
}

/** What binds one cluster beside its plan, and what its owner chose. */
export interface Terms {
  /** The parameters that a caller has set. The others follow the plan. */
  parameters: Record<string, Scalar>;
  /** The tenant's labels, as they were when the cluster last took them. */
  tenantLabels: Record<string, string>;
  /** The fields that an admin has locked on this cluster. */
  locked: string[];
}

export const NO_TERMS: Terms = { parameters: {}, tenantLabels: {}, locked: [] };
