import { proxiedFetch } from '@app/proxy';
import { describeError } from '@app/telemetry';

export type SendResult =
  | { delivered: true }
  /** `gone` means that the receiver wants nothing more. */
  | { delivered: false; error: string; retryAfterSeconds?: number; gone?: boolean };

export interface Request {
  url: string;
  headers: Record<string, string>;
  body: string;
}

/** Only a 2xx counts. Rejects only if `signal` aborts it. */
export async function post(
  { url, headers, body }: Request,
  signal?: AbortSignal,
  timeoutSeconds = 15,
): Promise<SendResult> {
  const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
  try {
    const response = await proxiedFetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'user-agent': 'shootkeeper', ...headers },
      body,
      redirect: 'manual',
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    // The body is never read: it may be endless, or repeat what the receiver keeps secret.
    void response.body?.cancel().catch(() => {});
    return response.ok ? { delivered: true } : refusal(response);
  } catch (error) {
    signal?.throwIfAborted();
    if (timeout.aborted) return { delivered: false, error: `The receiver did not answer in ${timeoutSeconds} seconds` };
    return { delivered: false, error: `Cannot reach the receiver: ${describeError((error as Error).cause ?? error)}` };
  }
}

function refusal({ status, headers }: Response): SendResult {
  const advice = status >= 300 && status < 400 ? '. Redirects are not followed, so give the final URL' : '';
  const retryAfter = headers.get('retry-after') ?? '';
  return {
    delivered: false,
    error: `The receiver answered ${status}${advice}`,
    retryAfterSeconds: /^\d+$/.test(retryAfter) ? Number(retryAfter) : undefined,
    gone: status === 410,
  };
}
