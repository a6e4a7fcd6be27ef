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
    maxDeletionsPerHour: Count.default(100).describe('One more starts a pause, which stays until an admin lifts it.'),
    overdueSeconds: Seconds.default(7200).describe(
      'An operation that gets no further for this long asks for attention.',
    ),
    warnSeconds: Seconds.default(DEFAULT_WARN_SECONDS).describe(
      'How long before an expiry, a purge or a forced version upgrade to warn of it. 0 sends no warnings.',
    ),
    grace: z
      .strictObject({
        defaultSeconds: GracePeriodSeconds.default(7200).describe('For a DELETE that names no grace period.'),
        minSeconds: MinGraceSeconds,
        expression: z
          .string('must be a CEL expression as text: quote it, as in "null" or "600"')
          .trim()
          .min(1, 'must not be empty; leave it out for the default')
          .max(4096, 'must have at most 4096 characters')
          .default('requested')
          .describe('CEL over `requested` and `cluster`. It gives the effective seconds, or null to opt out.'),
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
        mode: ForceMode.default('auto').describe('`manual` leaves force to an admin. `never` refuses even that.'),
        adopted: ForceMode.default('manual').describe('The mode for adopted clusters.'),
        settleSeconds: Seconds.default(600).describe('How long a listed error must stand before force.'),
        maxPerHour: Count.default(10).describe('One more starts a pause, which stays until an admin lifts it.'),
        codes: ForceCodes.default([...FORCE_CODES]).describe('The error codes that allow force.'),
        approvals: Approvals.default(1).describe(
          "How many different people must ask before an admin's force goes out.",
        ),
      })
      .prefault({}),
    unblock: CleanerNames.default(['terminating-pods']).describe('Cleaners for a deletion that stalls.'),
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
