import { z } from 'zod';
import { AnyObject, Id, openEnum, ResourceName, Timestamp } from './common.js';
import { pageOf } from './paging.js';

export const Cleaner = z
  .object({
    name: z.string(),
    builtIn: z.boolean().describe('A built-in Cleaner cannot be changed or deleted.'),
    warnings: z.array(z.string()).describe('Parts that were accepted, but may not do what you meant.'),
    apiVersion: z.string(),
    kind: z.string(),
    metadata: AnyObject,
    spec: AnyObject,
  })
  .meta({ id: 'Cleaner', description: 'A stored k8s-cleaner manifest, with its defaults filled in.' });
export type Cleaner = z.output<typeof Cleaner>;

export const CleanerList = pageOf(Cleaner).meta({ id: 'CleanerList' });
export type CleanerList = z.output<typeof CleanerList>;

export const CleanerRunInput = z
  .strictObject({
    cleaner: ResourceName,
    dryRun: z.boolean().default(false).describe('Run the scripts and record what matches, but change nothing.'),
  })
  .meta({ id: 'CleanerRunInput' });
export type CleanerRunInput = z.output<typeof CleanerRunInput>;

export const MAX_REPORTED_OBJECTS = 1000;

const ObjectRef = z.object({
  apiVersion: z.string(),
  kind: z.string(),
  namespace: z.string().describe('Empty for an object that has none.'),
  name: z.string(),
});

const CleanerReport = z.object({
  counts: z
    .object({ scanned: z.int(), matches: z.int(), done: z.int(), failed: z.int(), survivors: z.int() })
    .describe(`These counts are complete, although each list ends after ${MAX_REPORTED_OBJECTS} objects.`),
  matches: z.array(
    ObjectRef.extend({
      message: z.string().describe("The script's."),
      belowThreshold: z.boolean().describe('It has not yet matched `occurrenceThreshold` runs in a row.'),
    }),
  ),
  done: z.array(
    ObjectRef.extend({
      outcome: openEnum(
        'CleanerOutcome',
        ['deleted', 'gone', 'updated', 'unchanged'],
        'What happened to the object. `gone` means that it was already gone.',
      ),
      gracePeriodSeconds: z.int().optional().describe('The grace period that was sent with the delete.'),
    }),
  ),
  failed: z.array(ObjectRef.extend({ error: z.string() })),
  survivors: z
    .array(ObjectRef.extend({ finalizers: z.array(z.string()) }))
    .describe('The objects that were deleted, but were still there when read again.'),
  output: z.string().describe('The start of what the scripts printed.'),
});
export type CleanerReport = z.output<typeof CleanerReport>;

export const CleanerRun = z
  .object({
    id: Id,
    clusterId: Id,
    cleaner: z.string(),
    trigger: openEnum('CleanerTrigger', ['unblock', 'manual', 'schedule'], 'What started the run.'),
    actor: z.string(),
    dryRun: z.boolean(),
    status: openEnum('CleanerRunStatus', ['pending', 'running', 'succeeded', 'failed'], 'How far the run is.'),
    waitingFor: z.string().nullable().describe('The hold or pause that keeps it pending.'),
    createdAt: Timestamp,
    startedAt: Timestamp.nullable(),
    finishedAt: Timestamp.nullable(),
    error: z.object({ code: z.string(), message: z.string() }).nullable(),
    ...CleanerReport.shape,
  })
  .meta({ id: 'CleanerRun', description: 'One run of a Cleaner in a cluster: what it matched, did and failed to do.' });
export type CleanerRun = z.output<typeof CleanerRun>;

export const CleanerRunList = pageOf(CleanerRun).meta({ id: 'CleanerRunList' });
export type CleanerRunList = z.output<typeof CleanerRunList>;
