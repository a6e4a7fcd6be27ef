import type { DeliveryOutcome } from '@app/store';
import type { SendResult } from '@app/webhooks';

const retryForSeconds = 24 * 3600;
/** A delivery may spend its whole day behind others, or while no worker runs. */
const minAttempts = 3;
const maxBackoffSeconds = 600;
const maxRetryAfterSeconds = 3600;

/** What follows an attempt. `chance`, from 0 to 1, spreads the retries of deliveries that failed together. */
export function outcomeOf(
  attempt: SendResult,
  before: { attempts: number; ageSeconds: number },
  chance: number,
): DeliveryOutcome {
  if (attempt.delivered) return { status: 'delivered' };
  const { error, retryAfterSeconds = 0 } = attempt;
  if (before.ageSeconds >= retryForSeconds && before.attempts + 1 >= minAttempts) return { status: 'failed', error };

  const backoff = Math.min(2 ** before.attempts, maxBackoffSeconds) * (1 - chance / 4);
  const retryInSeconds = Math.max(backoff, Math.min(retryAfterSeconds, maxRetryAfterSeconds));
  return { status: 'pending', error, retryInSeconds };
}
