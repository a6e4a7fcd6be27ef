import { z } from 'zod';
import { AnyObject, RepeatedName, ResourceName } from './common.js';
import { pageOf } from './paging.js';
import { ShootSpec } from './shoot-spec.js';

const SpecPath = z
  .string()
  .max(253)
  .regex(/^[\w-]+(\.[\w-]+)*$/, 'must be field names with dots between them, such as kubernetes.version')
  .refine((path) => path.split('.')[0] !== 'spec', 'is read from inside the spec, so leave out "spec."');

export const PlanInput = z
  .strictObject({
    name: RepeatedName,
    spec: ShootSpec,
    overridable: z.array(SpecPath).max(200).default([]).describe("The paths that a caller's spec may touch."),
    policy: ResourceName.default('default').describe('The policy of its clusters. Only an admin may give one another.'),
    warnings: z.array(z.string()).optional().describe('Ignored. It lets the answer to a GET be sent back.'),
  })
  .meta({ id: 'PlanInput', description: 'A Shoot spec from which tenants create clusters.' });
export type PlanInput = z.output<typeof PlanInput>;

export const Plan = z
  .object({
    name: z.string(),
    spec: AnyObject,
    overridable: z.array(z.string()),
    policy: z.string(),
    warnings: z
      .array(z.string())
      .optional()
      .describe('What is allowed, but may not do what was meant. Left out if there is nothing.'),
  })
  .meta({ id: 'Plan' });
export type Plan = z.output<typeof Plan>;

export const PlanList = pageOf(Plan).meta({ id: 'PlanList' });
export type PlanList = z.output<typeof PlanList>;
