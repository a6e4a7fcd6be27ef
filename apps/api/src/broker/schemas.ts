import type { Plan } from '@app/lifecycle';
import { CHANGEABLE_FIELDS } from './parameters.js';

interface Schema {
  [keyword: string]: unknown;
  properties?: Record<string, Schema>;
  items?: Schema;
  required?: string[];
  enum?: unknown[];
}

/** The one version of JSON Schema that every platform must support. */
const DRAFT_4 = { $schema: 'http://json-schema.org/draft-04/schema#', type: 'object', additionalProperties: false };
const NAME = { type: 'string', description: "The cluster's name. Without it, a name is generated." };
/** The plan's own schema names times, which would change the catalog with every request. */
const EXPIRES_AT = { type: 'string', format: 'date-time', description: 'When to delete the cluster.' };

/** An update gets no defaults, because a form would send them and so undo earlier choices. */
function toDraft4(schema: Schema, withDefaults: boolean): Schema {
  const { const: only, oneOf: _versions, readOnly: _readOnly, properties, items, ...rest } = schema;
  const choices = only === undefined ? schema.enum : [only];
  const converted = Object.entries(properties ?? {}).map(([key, each]) => [key, toDraft4(each, withDefaults)] as const);
  return {
    ...rest,
    default: withDefaults ? schema.default : undefined,
    enum: choices?.length ? choices : undefined,
    properties: properties && Object.fromEntries(converted),
    items: items && toDraft4(items, withDefaults),
  };
}

export function accessUnder(plan: Plan | null): ('admin' | 'viewer')[] {
  return plan?.kubeconfig?.access?.toSorted() ?? ['admin', 'viewer'];
}

/** `form` is the answer of `GET /v1/plans/{name}/schema`. */
export function catalogSchemas(plan: Plan, form: Schema): Record<string, unknown> {
  const { parameters = {}, ...formFields } = form.properties ?? {};
  const fields = { ...formFields, expiresAt: EXPIRES_AT };
  const changeable = Object.fromEntries(Object.entries(fields).filter(([key]) => CHANGEABLE_FIELDS.includes(key)));
  const create = {
    ...DRAFT_4,
    required: parameters.required,
    properties: { ...fields, ...parameters.properties, name: NAME },
  };
  const update = { ...DRAFT_4, properties: { ...changeable, ...parameters.properties } };
  const access = accessUnder(plan);
  const expirationSeconds = {
    type: 'integer',
    minimum: 600,
    default: 3600,
    description: 'The plan or Gardener may give less.',
  };
  const bind = {
    ...DRAFT_4,
    properties: { access: { type: 'string', enum: access, default: access[0] }, expirationSeconds },
  };
  return {
    service_instance: {
      create: { parameters: toDraft4(create, true) },
      update: { parameters: toDraft4(update, false) },
    },
    service_binding: { create: { parameters: toDraft4(bind, true) } },
  };
}
