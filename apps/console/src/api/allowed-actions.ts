import type { Schemas } from '@app/client';

/** A cluster or a rollout. */
type Subject = { allowedActions: Schemas['AllowedAction'][] };

/** What the api says of this action for this caller. The console has no rules of its own. */
export function verdictOn({ allowedActions }: Subject, action: string): Schemas['AllowedAction'] {
  return allowedActions.find((each) => each.action === action) ?? { action, allowed: false };
}

export function obstacleTo(subject: Subject, action: string): string | null {
  const { allowed, reason = 'This is not possible now.' } = verdictOn(subject, action);
  return allowed ? null : reason;
}
