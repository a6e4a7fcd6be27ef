import type { Schemas } from '@app/client';

export const SCOPES: Record<Schemas['PauseScope'], { title: string; meaning: string }> = {
  force: { title: 'Force', meaning: 'Nothing is forced by itself. Graceful deletions go on.' },
  deletions: {
    title: 'Deletions',
    meaning: 'Hibernation for retention, purge, expiry, deletion and automatic force all wait.',
  },
  all: {
    title: 'Every write',
    meaning: 'Nothing is written to the garden, apart from a force that a person asks for.',
  },
};

export function describePause({ scope, policy, tenant }: Schemas['Pause']): string {
  const reach = [policy && `policy ${policy}`, tenant && `tenant ${tenant}`].filter(Boolean).join(', ');
  return `${SCOPES[scope]?.title ?? scope} paused for ${reach || 'all clusters'}`;
}
