import { AuditRepository, type StoredWebhook, SYSTEM_ACTOR, WebhookRepository } from '@app/store';
import { log } from '@app/telemetry';
import { Keyring, settingsOf } from '@app/webhooks';
import { Injectable } from '@nestjs/common';

const WHY = 'The receiver answered 410, so the webhook was disabled. PUT it again to enable it';

/** Standard Webhooks says that a receiver that answers 410 wants nothing more. */
@Injectable()
export class Disabling {
  constructor(
    private readonly webhooks: WebhookRepository,
    private readonly audit: AuditRepository,
    private readonly keyring: Keyring,
  ) {}

  /**
   * Records the attempt in the same transaction, so that its retry cannot go out first. Returns false, having done
   * neither, if the webhook has been given another URL since the request went out.
   */
  disable({ name, url }: StoredWebhook, recordAttempt: () => Promise<unknown>): Promise<boolean> {
    return this.webhooks.change(name, async (stored) => {
      if (stored?.url !== url) return false;
      await recordAttempt();
      if (stored.disabledAt) return true;
      const before = settingsOf(stored, this.keyring);
      const after = settingsOf(await this.webhooks.disable(name, WHY), this.keyring);
      const change = { kind: 'webhook', name, action: 'disable', tenant: stored.tenant, before, after } as const;
      await this.audit.record(SYSTEM_ACTOR, change);
      log.error({ webhook: name }, WHY);
      return true;
    });
  }
}
