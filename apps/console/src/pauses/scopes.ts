import type { Schemas } from '@app/client';
import { counted } from '../ui/words.js';

export const SCOPES: Record<Schemas['PauseScope'], { title: string; meaning: string }> = {
  force: { title: 'Force', meaning: 'Nothing is forced by itself. Graceful deletions go on.' },
  deletions: { title: 'Deletions', meaning: 'Retiring, purge, expiry, DELETE and force all wait.' },
  all: { title: 'Every write', meaning: 'Nothing at all is written to the garden.' },
};

export function describePause({ scope, policy, tenant, clusters }: Schemas['Pause']): string {
  const reach = [policy && `policy ${policy}`, tenant && `tenant ${tenant}`].filter(Boolean).join(', ');
  const paused = `${SCOPES[scope]?.title ?? scope} paused for ${reach || 'all clusters'}`;
  if (!reach) return paused;
  return clusters === 0 ? `${paused}, which matches no cluster` : `${paused} (${counted(clusters, 'cluster')})`;
}
