import { z } from 'zod';
import { MAY_GAIN_VALUES, Timestamp } from './common.js';

export const Blocker = z
  .object({
    type: z.string().describe(`Such as \`stage\`, \`error\` or \`finalizer\`. ${MAY_GAIN_VALUES}`),
    message: z.string(),
    since: Timestamp.optional(),
    codes: z.array(z.string()).optional().describe("For an error: Gardener's codes."),
    ofThisDeletion: z
      .boolean()
      .optional()
      .describe('For an error: false if it is left from earlier work, and absent if that is unclear.'),
    finalizers: z.array(z.string()).optional(),
    object: z
      .object({ kind: z.string(), namespace: z.string().optional(), name: z.string() })
      .optional()
      .describe('The object inside the cluster that this is about.'),
    resource: z
      .object({ type: z.string(), id: z.string() })
      .optional()
      .describe('For `cloud_resource`: what is in the way.'),
  })
  .meta({ id: 'Blocker' });
export type Blocker = z.output<typeof Blocker>;

export const ForceCheck = z
  .object({
    name: z.string(),
    passed: z.boolean(),
    detail: z.string(),
    bindsAdmin: z.boolean().describe('False if a force by an operator or an admin skips this check.'),
  })
  .meta({ id: 'ForceCheck' });

export const SuggestedAction = z
  .object({
    action: z.string().describe(`An escalation, or something to do elsewhere. ${MAY_GAIN_VALUES}`),
    detail: z.string(),
    finalizer: z.string().optional().describe('For `remove_finalizer`.'),
    pauseId: z.string().optional().describe('For `lift_pause`.'),
  })
  .meta({ id: 'SuggestedAction' });

export const Diagnosis = z
  .object({
    summary: z.string(),
    stage: z.string().describe("The summary without advice and without Gardener's own words."),
    blockers: z.array(Blocker),
    force: z.object({
      allowed: z.boolean().describe('Whether an operator or an admin could force now.'),
      checks: z.array(ForceCheck),
    }),
    actions: z.array(SuggestedAction).describe('What is worth doing, the mildest first.'),
  })
  .meta({ id: 'Diagnosis' });
export type Diagnosis = z.output<typeof Diagnosis>;
