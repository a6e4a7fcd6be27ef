import { z } from 'zod';
import { line, openEnum, Reason } from './common.js';
import { DeletionSelector } from './deletions.js';
import { ItemError } from './problem.js';

export const EscalationAction = openEnum(
  'EscalationAction',
  ['retry', 'force', 'unblock', 'hold', 'resume', 'restore', 'purge', 'remove_finalizer'],
  'What an operator or an admin does about a deletion. `force` and `purge` cannot be undone.',
);

const escalation = z.strictObject({
  action: EscalationAction,
  reason: Reason,
  finalizer: line(317).optional().describe('For `remove_finalizer`: the one to remove.'),
});

function checkFinalizer({ action, finalizer }: z.output<typeof escalation>, context: z.RefinementCtx): void {
  if ((action === 'remove_finalizer') === (finalizer !== undefined)) return;
  const message = finalizer === undefined ? 'is required for remove_finalizer' : 'goes only with remove_finalizer';
  context.addIssue({ code: 'custom', path: ['finalizer'], message });
}

export const Escalation = escalation.superRefine(checkFinalizer).meta({ id: 'Escalation' });
export type Escalation = z.output<typeof Escalation>;

export const BulkEscalation = escalation
  .extend({
    clusterIds: z
      .array(line(253))
      .min(1)
      .max(10_000)
      .optional()
      .describe('An id that is refused gets an error, and the other clusters are still escalated.'),
    selector: DeletionSelector.optional(),
    expectedCount: z.int().min(0).optional().describe('How many you expect `selector` to match. A dry run needs none.'),
    dryRun: z.boolean().default(false),
  })
  .superRefine(checkFinalizer)
  .refine((body) => (body.clusterIds === undefined) !== (body.selector === undefined), {
    path: ['clusterIds'],
    message: 'give either clusterIds or selector',
  })
  .refine((body) => body.selector === undefined || body.dryRun || body.expectedCount !== undefined, {
    path: ['expectedCount'],
    message: 'is required with a selector; a dry run shows how many it matches',
  })
  .meta({ id: 'BulkEscalation' });
export type BulkEscalation = z.output<typeof BulkEscalation>;

export const BulkEscalationResult = z
  .object({
    items: z.array(
      z.object({
        clusterId: z.string(),
        name: z.string().optional(),
        error: ItemError.optional(),
        note: z.string().optional().describe("In a dry run: the `note` of the cluster's allowed action."),
      }),
    ),
  })
  .meta({ id: 'BulkEscalationResult' });
export type BulkEscalationResult = z.output<typeof BulkEscalationResult>;
