import type { Schemas } from '@app/client';

/** Why the api would refuse an action, or null if it would not. */
export function obstacleTo(action: string, subject: { allowedActions: Schemas['AllowedAction'][] }): string | null {
  const answer = subject.allowedActions.find((each) => each.action === action);
  return answer?.allowed ? null : (answer?.reason ?? 'It is not offered.');
}
