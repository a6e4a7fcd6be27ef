import type { z } from 'zod';
import { openEnum } from './common.js';

export const ClusterState = openEnum(
  'ClusterState',
  [
    'pending',
    'provisioning',
    'ready',
    'updating',
    'failed',
    'hibernating',
    'hibernated',
    'waking',
    'retiring',
    'retained',
    'deleting',
    'force_deleting',
    'deleted',
    'released',
  ],
  'Where a cluster is in its life.',
);
export type ClusterState = z.output<typeof ClusterState>;

export const AttentionReason = openEnum(
  'AttentionReason',
  [
    'foreign_finalizer',
    'force_failed',
    'garden_refused',
    'on_hold',
    'paused',
    'hibernation_failed',
    'no_listed_error',
    'force_disabled',
    'approval_needed',
    'deletion_failing',
    'overdue',
    'drift',
  ],
  'Why a cluster needs a person.',
);
export type AttentionReason = z.output<typeof AttentionReason>;
