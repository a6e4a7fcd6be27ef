import { z } from 'zod';
import { Id, openEnum, Timestamp } from './common.js';
import { pageOf } from './paging.js';
import { ErrorCode } from './problem.js';
import { queryNumber } from './query.js';

export const OperationType = openEnum(
  'OperationType',
  ['provision', 'update', 'hibernate', 'wake', 'deprovision', 'restore'],
  'What was asked for.',
);
export type OperationType = z.output<typeof OperationType>;

export const OperationStatus = openEnum(
  'OperationStatus',
  ['pending', 'running', 'succeeded', 'failed', 'superseded'],
  'An operation has ended once it is neither `pending` nor `running`. A deprovision never fails: it asks for attention.',
);
export type OperationStatus = z.output<typeof OperationStatus>;

export const OperationError = z
  .object({ code: ErrorCode, message: z.string(), codes: z.array(z.string()).describe("Gardener's error codes.") })
  .meta({ id: 'OperationError', description: 'Why it failed or, while it runs, the fault that is being retried.' });
export type OperationError = z.output<typeof OperationError>;

export const Operation = z
  .object({
    id: Id,
    clusterId: Id,
    type: OperationType,
    status: OperationStatus,
    progress: z.int().min(0).max(100),
    error: OperationError.nullable(),
    requestedBy: z.string(),
    createdAt: Timestamp,
    finishedAt: Timestamp.nullable(),
  })
  .meta({ id: 'Operation', description: 'One request to change a cluster, followed to its end.' });
export type Operation = z.output<typeof Operation>;

export const OperationList = pageOf(Operation).meta({ id: 'OperationList' });
export type OperationList = z.output<typeof OperationList>;

export const OperationQuery = z.strictObject({
  waitSeconds: queryNumber(z.int().min(0).max(60))
    .default(0)
    .describe('Answer when the operation ends, or after this long.'),
});
export type OperationQuery = z.output<typeof OperationQuery>;
