import type { z } from 'zod';
import { openEnum } from './common.js';

export const AuditKind = openEnum(
  'AuditKind',
  ['policy', 'plan', 'tenant', 'token', 'pause', 'cleaner', 'webhook', 'cloudAccount', 'rollout', 'cluster'],
  'The kind of thing that was changed.',
);
export type AuditKind = z.output<typeof AuditKind>;
