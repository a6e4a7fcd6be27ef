import { proxiedFetch } from '@app/proxy';
import type { ClaimedDelivery } from '@app/store';
import { describeError } from '@app/telemetry';
import { Webhook } from 'standardwebhooks';
import type { Attempt } from './outcome.js';

type Message = Pick<ClaimedDelivery, 'url' | 'secret' | 'transition' | 'now'>;

/** Sends one transition as Standard Webhooks lays out. Only a 2xx counts. Rejects only if `signal` aborts it. */
export async function post(message: Message, signal: AbortSignal, timeoutSeconds = 15): Promise<Attempt> {
  const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
  try {
    const response = await proxiedFetch(message.url, {
      method: 'POST',
      ...signed(message),
      redirect: 'manual',
      signal: AbortSignal.any([signal, timeout]),
    });
    // The body is never read: it may be endless, or repeat what the receiver keeps secret.
    void response.body?.cancel().catch(() => {});
    return response.ok ? { delivered: true } : refusal(response);
  } catch (error) {
    signal.throwIfAborted();
    if (timeout.aborted) return { delivered: false, error: `The receiver did not answer in ${timeoutSeconds} seconds` };
    return { delivered: false, error: `Cannot reach the receiver: ${describeError((error as Error).cause ?? error)}` };
  }
}

function signed({ secret, transition, now }: Message): { headers: Record<string, string>; body: string } {
  const id = `msg_${transition.clusterId}_${transition.id}`;
  const body = JSON.stringify({ type: 'cluster.transition', timestamp: transition.at, data: transition });
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'shootkeeper',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': new Webhook(secret).sign(id, now, body),
  };
  return { headers, body };
}

function refusal({ status, headers }: Response): Attempt {
  const advice = status >= 300 && status < 400 ? '. Redirects are not followed, so give the final URL' : '';
  const retryAfter = headers.get('retry-after') ?? '';
  return {
    delivered: false,
    error: `The receiver answered ${status}${advice}`,
    retryAfterSeconds: /^\d+$/.test(retryAfter) ? Number(retryAfter) : undefined,
  };
}
