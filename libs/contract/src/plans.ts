import { z } from 'zod';
import { AnyObject, RepeatedName, ResourceName, Tenant } from './common.js';
import { DnsLabel, Labels } from './kubernetes.js';
import { Locks, SPEC_PATH } from './locks.js';
import { pageOf } from './paging.js';
import { ShootSpec } from './shoot-spec.js';

const INSIDE_THE_SPEC = 'is read from inside the spec, so leave out "spec."';

const SpecPath = z
  .string()
  .max(253)
  .regex(/^[\w-]+(\.[\w-]+)*$/, 'must be field names with dots between them, such as kubernetes.version')
  .refine((path) => path.split('.')[0] !== 'spec', INSIDE_THE_SPEC);

const MAX_PARAMETERS = 100;
const TEN_YEARS = 10 * 365 * 24 * 3600;

const Description = z.string().max(2000);
const LifetimeSeconds = z.int().min(1).max(TEN_YEARS, `must be at most ${TEN_YEARS} seconds (ten years)`);
const ParameterName = z
  .string()
  .regex(/^[A-Za-z][\w-]{0,62}$/, 'must be at most 63 letters, digits, "-" or "_", starting with a letter');
const Scalar = z.union([z.string().max(1000), z.number(), z.boolean()], 'must be text, a number, true or false');

function byName<Value extends z.ZodType>(value: Value): z.ZodRecord<typeof ParameterName, Value> {
  return z
    .record(ParameterName, value)
    .refine((all) => Object.keys(all).length <= MAX_PARAMETERS, `may have at most ${MAX_PARAMETERS} entries`);
}

export const ParameterValues = byName(Scalar.nullable()).describe(
  "Values for the plan's parameters, by name. A null returns one to the plan's value.",
);

const Parameter = z.strictObject({
  path: z
    .string()
    .max(253)
    .regex(SPEC_PATH, 'must be field names with dots between them, such as provider.workers[pool].maximum')
    .refine((path) => path.split('.')[0] !== 'spec', INSIDE_THE_SPEC)
    .describe("The field of the spec that it sets. The plan's value there is its default."),
  description: Description.optional(),
  type: z.enum(['string', 'integer', 'number', 'boolean']).optional().describe("The default is the field's type."),
  minimum: z.number().optional(),
  maximum: z.number().optional(),
  enum: z.array(Scalar).min(1).max(500).optional(),
});

/** Each of these restricts nothing while it is left out. */
const BOUNDS = {
  description: Description.optional(),
  parameters: byName(Parameter).optional().describe('The fields that a caller sets by name, within bounds.'),
  labels: Labels.optional().describe('The labels that its clusters start with.'),
  lifetime: z
    .strictObject({
      defaultSeconds: LifetimeSeconds.optional().describe(
        'For a create with no `expiresAt`. The default is `maxSeconds`.',
      ),
      maxSeconds: LifetimeSeconds.optional(),
    })
    .optional()
    .describe("It bounds `expiresAt`, counted from a cluster's creation."),
  deletionProtection: z.boolean().optional().describe('The default for its clusters.'),
  kubeconfig: z
    .strictObject({
      maxSeconds: z
        .int()
        .min(600)
        .optional()
        .describe('The longest life of a kubeconfig. A request for a longer life gets this one.'),
      access: z
        .array(z.enum(['admin', 'viewer']))
        .max(2)
        .optional()
        .describe('Any other access is refused.'),
    })
    .optional(),
  locked: Locks.optional(),
};

export const PlanInput = z
  .strictObject({
    name: RepeatedName,
    spec: ShootSpec,
    overridable: z.array(SpecPath).max(200).default([]).describe("The paths that a caller's spec may touch."),
    policy: ResourceName.default('default').describe('The policy of its clusters. Only an admin may give one another.'),
    ...BOUNDS,
    revision: z.int().optional().describe('Ignored. It lets the answer to a GET be sent back.'),
    warnings: z.array(z.string()).optional().describe('Ignored. It lets the answer to a GET be sent back.'),
  })
  .meta({ id: 'PlanInput', description: 'A Shoot spec from which tenants create clusters.' });
export type PlanInput = z.output<typeof PlanInput>;

export const Plan = z
  .object({
    name: z.string(),
    revision: z.int().describe('It rises with each change of the plan.'),
    spec: AnyObject,
    overridable: z.array(z.string()),
    policy: z.string(),
    ...BOUNDS,
    warnings: z
      .array(z.string())
      .optional()
      .describe('Parts that were accepted, but may not do what you meant. Left out if there is nothing.'),
  })
  .meta({ id: 'Plan' });
export type Plan = z.output<typeof Plan>;

export const PlanList = pageOf(Plan).meta({ id: 'PlanList' });
export type PlanList = z.output<typeof PlanList>;

export const PlanSchemaQuery = z.strictObject({
  namespace: DnsLabel.optional().describe("Where the cluster would be. The default is the tenant's first namespace."),
  tenant: Tenant.optional().describe("Whose cluster it would be. The default is the caller's tenant."),
});
export type PlanSchemaQuery = z.output<typeof PlanSchemaQuery>;

export const PlanSchema = z.record(z.string(), z.unknown()).meta({
  id: 'PlanSchema',
  description: 'A JSON Schema (2020-12) of what this caller may set in a create, with defaults and choices.',
});
export type PlanSchema = z.output<typeof PlanSchema>;
