import type { components } from './schema.js';

type Schemas = components['schemas'];
type Advice = Schemas['SuggestedAction'];

const isSame = (a: Advice, b: Advice): boolean =>
  a.action === b.action && a.finalizer === b.finalizer && a.pauseId === b.pauseId;

/** The advice of a cluster's attention, then the rest of its diagnosis's. Of two wordings, the diagnosis's knows more. */
export function adviceFor({ attention }: Schemas['Cluster'], diagnosed: Advice[] = []): Advice[] {
  const urgent = (attention?.actions ?? []).map((each) => diagnosed.find((other) => isSame(each, other)) ?? each);
  return [...urgent, ...diagnosed.filter((each) => !urgent.includes(each))];
}

/** What a transition says to any reader. The `message` of raised attention also has advice for operators. */
export function messageOf({ reason, message, evidence }: Schemas['Transition']): string {
  return reason === 'attention_raised' && typeof evidence.summary === 'string' ? evidence.summary : message;
}

/** What a deletion with no `nextStep` waits for, in a few words. */
export function standstillOf({ attention, deletion }: Schemas['Cluster']): string {
  if (!attention) return 'Waiting for Gardener';
  if (deletion?.forcedAt) return 'Waiting for a person';
  return attention.reason === 'approval_needed' ? 'Force waits for a person' : 'No force is coming';
}
