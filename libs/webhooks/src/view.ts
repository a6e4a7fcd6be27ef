import type { Webhook } from '@app/contract';
import type { StoredWebhook } from '@app/store';
import type { Keyring } from './keyring.js';

/** A webhook as anyone who may read it sees it. A URL's path or query often holds a key, so only its origin is shown. */
export function settingsOf(stored: StoredWebhook, keyring: Keyring): Omit<Webhook, 'deliveries'> {
  const { name, tenant, reasons, format, disabledAt, previousSecret, previousSecretUntil } = stored;
  const origin = URL.parse(keyring.read(name, stored.url) ?? '')?.origin;
  return {
    name,
    url: origin ? `${origin}/[redacted]` : '[redacted]',
    tenant,
    reasons: reasons.length > 0 ? reasons : null,
    format: format as Webhook['format'],
    disabledAt: disabledAt?.toISOString() ?? null,
    previousSecretUntil: previousSecret && (previousSecretUntil?.toISOString() ?? null),
    encryption: keyring.stateOf(stored),
  };
}
