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

export const OperationStatus = openEnum(
  'OperationStatus',
  ['pending', 'running', 'succeeded', 'failed', 'superseded'],
  'An operation has ended once it is neither `pending` nor `running`. A deprovision never fails. If it is stuck, the cluster gets attention.',
);

export const OperationError = z
  .object({ code: ErrorCode, message: z.string(), codes: z.array(z.string()).describe("Gardener's error codes.") })
  .meta({
    id: 'OperationError',
    description: 'Why the operation failed. While the operation runs, this is the error that is being retried.',
  });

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

const ROTATIONS = [
  ...['credentials', 'ca', 'serviceaccount-key'].flatMap((what) =>
    ['start', 'start-without-workers-rollout', 'complete'].map((step) => `${what}-${step}`),
  ),
  ...['etcd-encryption-key', 'etcd-encryption-key-start', 'etcd-encryption-key-complete'],
  ...['observability-credentials', 'ssh-keypair'],
];
const GARDENER_OPERATIONS = ['reconcile', 'maintain', ...ROTATIONS.map((rotation) => `rotate-${rotation}`)];
const POOL_ROLLOUT = /^(rotate-)?rollout-workers=[a-z0-9-]{1,15}(,[a-z0-9-]{1,15}){0,99}$/;
const CHOICES = `${GARDENER_OPERATIONS.join(', ')}, rotate-rollout-workers=POOL,POOL or rollout-workers=POOL,POOL`;

export const OperationRequest = z
  .strictObject({
    type: z
      .string()
      .refine((type) => GARDENER_OPERATIONS.includes(type) || POOL_ROLLOUT.test(type), `must be one of ${CHOICES}`)
      .describe(`One of ${CHOICES}.`),
  })
  .meta({ id: 'OperationRequest', description: "One of Gardener's one-shot operations." });
export type OperationRequest = z.output<typeof OperationRequest>;
