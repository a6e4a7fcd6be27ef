import { Database, type StoredWebhook, WebhookRepository, type WebhookSecrets } from '@app/store';
import { log } from '@app/telemetry';
import { Keyring } from '@app/webhooks';
import { Injectable } from '@nestjs/common';
import { Chore } from '../runner/chore.js';

/** Stores each webhook's secrets under the first key, and forgets a previous secret when its day is over. */
@Injectable()
export class SecretUpkeep extends Chore {
  readonly name = "Encrypting webhooks' secrets";
  readonly everySeconds = 60;

  constructor(
    private readonly db: Database,
    private readonly webhooks: WebhookRepository,
    private readonly keyring: Keyring,
  ) {
    super();
  }

  async step(): Promise<boolean> {
    const now = await this.db.now();
    for (const { name } of (await this.webhooks.list()).filter((webhook) => this.renewed(webhook, now))) {
      await this.webhooks.change(name, async (stored) => {
        const secrets = stored && this.renewed(stored, now);
        if (secrets) await this.webhooks.replaceSecrets(name, secrets);
      });
      log.info({ webhook: name }, "Stored a webhook's secrets afresh");
    }
    return false;
  }

  /** Null if they are stored as they should be. */
  private renewed(stored: StoredWebhook, now: Date): WebhookSecrets | null {
    const { url, secret, previousSecret, previousSecretUntil } = stored;
    const kept = { url, secret, previousSecret: now < (previousSecretUntil ?? now) ? previousSecret : null };
    const webhook = { ...stored, ...kept };
    if (this.keyring.isOutdated(webhook)) return this.keyring.encrypt({ ...webhook, ...this.keyring.decrypt(webhook) });
    return kept.previousSecret === previousSecret ? null : kept;
  }
}
