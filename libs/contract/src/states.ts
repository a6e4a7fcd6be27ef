import { ATTENTION_REASONS } from '@app/lifecycle';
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

export const AttentionReason = openEnum('AttentionReason', ATTENTION_REASONS, 'Why a cluster needs a person.');
export type AttentionReason = z.output<typeof AttentionReason>;
