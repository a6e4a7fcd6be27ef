import { type Json, type JsonObject, type Path } from '../model/json.js';
import type { Plan } from '../model/plan.js';
import type { Time } from '../model/time.js';
import { fieldAt, type FieldType } from '../spec/fields.js';
import { formatPath, hasValueAt, valueAt } from '../spec/paths.js';
import { isOverridable } from '../spec/plan.js';
import { requiredFaults } from '../spec/rules.js';
import { type Choice, choicesAt, FIELDS_WITH_CHOICES } from './choices.js';
import { defaultsOf } from './inheritance.js';
import { latestExpiry } from './lifetime.js';
import { isLocked } from './locks.js';
import { type NamedParameter, parametersOf, typeOf } from './parameters.js';
import { boundsFromPool } from './plan-checks.js';

/** What one caller's form for a plan depends on. */
export interface Form {
  plan: Plan;
  /** Without it, fields have no list of choices. */
  profile: JsonObject | null;
  now: Time;
  /** The first is the default. */
  namespaces: string[];
  tenantLabels: Record<string, string>;
  /** The locks that bind this caller. */
  locks: string[];
}

type Schema = Record<string, unknown>;

/** Where a whole object is overridable, the schema still names these of its fields. */
const NAMED_FIELDS = [
  ...FIELDS_WITH_CHOICES,
  ...['name', 'minimum', 'maximum'].map((key) => `provider.workers.${key}`),
];

function jsonType(type: FieldType | undefined): string | string[] | undefined {
  return type === 'scalar' ? ['integer', 'string'] : type === 'any' ? undefined : type;
}

/** `oneOf` repeats the versions of `enum`, to say of each whether it is deprecated and when it expires. */
function choiceSchema(choices: Choice[] | undefined): Schema {
  if (!choices) return {};
  const versions = choices.map(({ value, classification, expiresAt }) => ({
    const: value,
    title: classification === 'supported' ? value : `${value} (${classification})`,
    deprecated: classification === 'deprecated' || undefined,
    description: expiresAt && `It expires at ${expiresAt}.`,
  }));
  const isVersion = choices.some(({ classification }) => classification);
  return { enum: choices.map(({ value }) => value), oneOf: isVersion ? versions : undefined };
}

function offeredAt({ plan, profile, now }: Form, path: Path): Choice[] | undefined {
  return profile ? choicesAt({ plan, profile, now }, path) : undefined;
}

/** A locked field can only be sent with the value that it has anyway. */
function withDefault(form: Form, path: Path, value: Json | undefined, schema: Schema): Schema {
  const locked = isLocked(form.locks, form.plan, path);
  return { ...schema, default: value, ...(locked && { readOnly: true, const: value }) };
}

function parameterSchema(form: Form, parameter: NamedParameter): Schema {
  const { at, description, enum: values } = parameter;
  const pool = boundsFromPool(form.plan, at);
  const [minimum, maximum] = (['minimum', 'maximum'] as const).map((key) => {
    const bounds = [parameter[key], pool[key]].filter((bound) => bound !== undefined);
    return bounds.length === 0 ? undefined : (key === 'minimum' ? Math.max : Math.min)(...bounds);
  });
  const offered = offeredAt(form, at);
  const choices =
    offered && (values?.flatMap((value) => offered.find((choice) => choice.value === value) ?? []) ?? offered);
  const schema = { type: jsonType(typeOf(parameter)), description, minimum, maximum, enum: values };
  return withDefault(form, ['spec', ...at], valueAt(form.plan.spec, at), { ...schema, ...choiceSchema(choices) });
}

/** The schema of the field at `path`, with those fields below it that `wanted` leads to. */
function fieldSchema(form: Form, path: string[], wanted: string[][], inList: boolean): Schema {
  const { plan } = form;
  const field = fieldAt(path);
  const isList = field?.type === 'array';
  const isOpen = isOverridable(path, plan.overridable);
  const below = Map.groupBy(
    wanted.filter((each) => each.length > path.length),
    (each) => each[path.length]!,
  );
  const children = [...below].map(([key, paths]): [string, Schema] => [
    key,
    fieldSchema(form, [...path, key], paths, inList || isList),
  ]);
  // A list is sent whole, so its items also have the fields that the plan fixes.
  const one: Schema =
    below.size > 0
      ? objectOf(children, { additionalProperties: isOpen || inList || isList })
      : { type: jsonType((field?.items ?? field)?.type), ...choiceSchema(offeredAt(form, path)) };
  const schema = isList ? { type: 'array', items: one } : one;
  if (inList || (below.size > 0 && !isList)) return schema;
  return withDefault(form, ['spec', ...path], valueAt(plan.spec, path), schema);
}

function objectOf(properties: [string, Schema][], more: Schema): Schema {
  return { type: 'object', properties: Object.fromEntries(properties), ...more };
}

function expirySchema(form: Form, value: Time | null): Schema {
  const latest = latestExpiry(form.plan, form.now);
  const description = `When to delete the cluster.${latest ? ` For a cluster created now, ${latest} at the latest.` : ''}`;
  const readOnly = isLocked(form.locks, form.plan, ['expiresAt']) || undefined;
  return { type: 'string', format: 'date-time', description, default: value ?? undefined, readOnly };
}

/** The JSON Schema of the fields of a create that a plan has a say in. Undefined values are left for JSON to drop. */
export function planSchema(form: Form): Schema {
  const { plan, namespaces } = form;
  const defaults = defaultsOf(plan, { labels: form.tenantLabels }, form.now);
  const lacking = requiredFaults(plan.spec).map(({ path }) => path);
  const parameters = parametersOf(plan);
  const required = parameters.filter(({ at }) => lacking.includes(formatPath(['spec', ...at]))).map(({ name }) => name);
  const named = NAMED_FIELDS.map((field) => field.split('.')).filter((path) => isOverridable(path, plan.overridable));
  const overridable = [...plan.overridable.map((path) => path.split('.')), ...named].filter(
    (path) => fieldAt(path) ?? hasValueAt(plan.spec, path),
  );
  const labels = Object.entries(defaults.labels).map(([key, value]): [string, Schema] => [
    key,
    withDefault(form, ['labels', key], value, { type: 'string' }),
  ]);
  const labelsAreLocked = isLocked(form.locks, plan, ['labels']);
  return {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    title: plan.name,
    description: plan.description,
    type: 'object',
    required: required.length > 0 ? ['parameters'] : undefined,
    properties: {
      namespace: { type: 'string', enum: namespaces, default: namespaces[0] },
      parameters: objectOf(
        parameters.map((parameter) => [parameter.name, parameterSchema(form, parameter)]),
        { required: required.length > 0 ? required : undefined, additionalProperties: false },
      ),
      spec:
        overridable.length > 0
          ? fieldSchema(form, [], overridable, false)
          : objectOf([], { additionalProperties: false }),
      labels: objectOf(labels, { additionalProperties: !labelsAreLocked && { type: 'string' } }),
      deletionProtection: withDefault(form, ['deletionProtection'], defaults.deletionProtection, { type: 'boolean' }),
      expiresAt: expirySchema(form, defaults.expiresAt),
    },
  };
}
