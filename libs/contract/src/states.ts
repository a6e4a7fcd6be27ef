import { ATTENTION_REASONS, STATES } from '@app/lifecycle';
import type { z } from 'zod';
import { openEnum } from './common.js';

export const ClusterState = openEnum('ClusterState', STATES, 'Where a cluster is in its life.');
export type ClusterState = z.output<typeof ClusterState>;

export const AttentionReason = openEnum('AttentionReason', ATTENTION_REASONS, 'Why a cluster needs a person.');
