import type { Cluster, Schemas } from '@app/client';
import { section } from '../terminal/table.js';
import { oneLine } from '../terminal/text.js';

type Advice = Schemas['SuggestedAction'];

/** What the api says of this action for this caller. The api of 0.1.0 says nothing. */
export function verdictOn({ allowedActions }: Cluster, action: string): Schemas['AllowedAction'] | undefined {
  return allowedActions?.find((each) => each.action === action);
}

/** The api's advice, each with the command that this caller would follow it by. */
export function describeAdvice(cluster: Cluster, advice: Advice[]): string[] {
  const lines = advice.map((each) =>
    [`- ${oneLine(each.detail)}`, commandFor(cluster, each)].filter(Boolean).join('\n    '),
  );
  return section('What you can do, mildest first', lines.join('\n'));
}

/** The command is there to be pasted, so a finalizer goes into it only if a shell reads it as one plain word. */
function commandFor(cluster: Cluster, { action, finalizer, pauseId }: Advice): string | null {
  if (pauseId) return `shootkeeper resume ${pauseId}`;
  if (verdictOn(cluster, action)?.escalation) {
    const which = finalizer ? ` --finalizer ${/^[\w./-]+$/.test(finalizer) ? finalizer : 'NAME'}` : '';
    return `shootkeeper escalate ${cluster.id} ${action}${which} --reason "..."`;
  }
  return ['retry', 'restore', 'wake', 'delete'].includes(action) ? `shootkeeper ${action} ${cluster.id}` : null;
}
