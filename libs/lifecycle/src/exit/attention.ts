import { allowedAdvice } from '../commands/allowed-actions.js';
import { adviceOf, ATTENTION_REASONS, type Condition } from '../model/attention.js';
import type { Draft } from '../pass/draft.js';
import type { ReconcileContext } from '../pass/rule.js';

/**
 * Shows the condition of the highest precedence that applies, or clears attention if none does. The answer to a
 * request's first try may change the reason again at once, so the reason stays as it is until then.
 */
export function setAttention(
  draft: Draft,
  context: ReconcileContext,
  conditions: Condition[],
  isFirstTry: boolean,
): void {
  const { cluster, now } = draft;
  const before = cluster.attention;
  const rank = ({ reason }: Condition): number => ATTENTION_REASONS.indexOf(reason);
  const [first] = conditions.filter(({ from = now }) => from <= now).sort((a, b) => rank(a) - rank(b));
  const shown: Condition | null | undefined = isFirstTry && first?.reason !== before?.reason ? before : first;
  if (!shown) {
    cluster.attention = null;
    const message = 'The cluster no longer needs a person.';
    if (before) draft.note({ reason: 'attention_cleared', message, evidence: { attention: before.reason } });
    return;
  }
  const { reason, summary, report = null, actions = [], evidence } = shown;
  const since = before?.reason === reason ? before.since : now;
  cluster.attention = { reason, since, summary, report, actions: allowedAdvice(context, actions) };
  if (before?.reason === reason) return;
  const message = adviceOf(cluster.attention);
  draft.note({ reason: 'attention_raised', message, evidence: { attention: reason, summary, ...evidence } });
}
