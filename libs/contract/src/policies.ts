import { DEFAULT_WARN_SECONDS, FORCE_CODES } from '@app/lifecycle';
import { z } from 'zod';
import { RepeatedName, ResourceName } from './common.js';
import { GracePeriodSeconds, WholeSeconds } from './grace-period.js';
import { pageOf } from './paging.js';

const YEAR = 365 * 24 * 3600;
const Seconds = WholeSeconds.min(0).max(YEAR, `must be at most ${YEAR} seconds (a year)`);
const MinGraceSeconds = GracePeriodSeconds.min(0)
  .optional()
  .describe('A provisioner who asks for a shorter grace period gets this one. It does not bind an admin.');
const Count = z.int().min(0).max(1_000_000);
const ForceMode = z.enum(['auto', 'manual', 'never']);
const ForceCodes = z.array(z.enum(FORCE_CODES)).max(50);
const Approvals = z.int().min(1).max(10);
const CleanerNames = z.array(ResourceName).max(100);

export const PolicyInput = z
  .strictObject({
    name: RepeatedName,
    retentionSeconds: Seconds.default(0).describe(
      'How long a deleted cluster is kept, hibernated, and can be restored.',
    ),
    maxDeletionsPerHour: Count.default(100).describe(
      'The budget for one hour. Going over it starts a pause, which stays until an operator or an admin lifts it.',
    ),
    overdueSeconds: Seconds.default(7200).describe(
      'An operation that makes no progress for this long raises the attention `overdue`.',
    ),
    warnSeconds: Seconds.default(DEFAULT_WARN_SECONDS).describe(
      'How long before an expiry, a purge or a forced version upgrade to warn of it. 0 sends no warnings.',
    ),
    grace: z
      .strictObject({
        defaultSeconds: GracePeriodSeconds.default(7200).describe('The grace period of a DELETE that names none.'),
        minSeconds: MinGraceSeconds,
        expression: z
          .string('must be a CEL expression as text: quote it, as in "null" or "600"')
          .trim()
          .min(1, 'must not be empty; leave it out for the default')
          .max(4096, 'must have at most 4096 characters')
          .default('requested')
          .describe(
            'A CEL expression over `requested` and `cluster`. Its result is the grace period in seconds, or null for no deadline.',
          ),
      })
      .prefault({}),
    retry: z
      .strictObject({
        limit: Count.default(2).describe('How often Gardener is asked to retry after it has given up.'),
        afterSeconds: Seconds.default(300),
      })
      .prefault({}),
    force: z
      .strictObject({
        mode: ForceMode.default('auto').describe(
          'With `manual`, only an operator or an admin can force. With `never`, nobody can.',
        ),
        adopted: ForceMode.default('manual').describe('The mode for adopted clusters.'),
        settleSeconds: Seconds.default(600).describe('How long a listed error must last before shootkeeper forces.'),
        maxPerHour: Count.default(10).describe(
          'The budget for one hour. Going over it starts a pause, which stays until an operator or an admin lifts it.',
        ),
        codes: ForceCodes.default([...FORCE_CODES]).describe('The error codes that allow force.'),
        approvals: Approvals.default(1).describe(
          'How many different people must ask for a force before it is sent. Automatic force needs no approval.',
        ),
      })
      .prefault({}),
    unblock: CleanerNames.default(['terminating-pods']).describe('The Cleaners that run when a deletion stalls.'),
    housekeeping: CleanerNames.default([]).describe('Cleaners that run on their own schedule in ready clusters.'),
    holdNameWhileLeaking: z
      .boolean()
      .default(false)
      .describe('True refuses a create under the name of an open leak report.'),
  })
  .meta({ id: 'PolicyInput', description: 'How clusters are deleted. A field that is left out takes its default.' });
/** After validation, so with every default filled in. */
export type PolicyInput = z.output<typeof PolicyInput>;

export const Policy = z
  .object({
    name: z.string(),
    retentionSeconds: Seconds,
    maxDeletionsPerHour: Count,
    overdueSeconds: Seconds,
    warnSeconds: Seconds.optional(),
    grace: z.object({ defaultSeconds: GracePeriodSeconds, minSeconds: MinGraceSeconds, expression: z.string() }),
    retry: z.object({ limit: Count, afterSeconds: Seconds }),
    force: z.object({
      mode: ForceMode,
      adopted: ForceMode,
      settleSeconds: Seconds,
      maxPerHour: Count,
      codes: ForceCodes,
      approvals: Approvals,
    }),
    unblock: CleanerNames,
    housekeeping: CleanerNames,
    holdNameWhileLeaking: z.boolean().optional(),
  })
  .meta({ id: 'Policy', description: 'A stored policy, with every default filled in.' });
export type Policy = z.output<typeof Policy>;

export const PolicyList = pageOf(Policy).meta({ id: 'PolicyList' });
export type PolicyList = z.output<typeof PolicyList>;
