import { ServiceSettings } from '@app/config';
import type { StoredWebhook } from '@app/store';
import { Injectable } from '@nestjs/common';
import { Webhook } from 'standardwebhooks';
import { Keyring, UnknownKeyError } from './keyring.js';
import { type Notice, standardBody } from './notice.js';
import { post, type Request, type SendResult } from './post.js';
import { slackBody } from './slack.js';

/** Sends a notice in the webhook's format, signed as Standard Webhooks lays out. */
@Injectable()
export class WebhookSender {
  constructor(
    private readonly keyring: Keyring,
    private readonly settings: ServiceSettings,
  ) {}

  /** Rejects only if `signal` aborts it. */
  async send(webhook: StoredWebhook, notice: Notice, now: Date, signal?: AbortSignal): Promise<SendResult> {
    try {
      return await post(this.requestOf(webhook, notice, now), signal);
    } catch (error) {
      if (error instanceof UnknownKeyError) return { delivered: false, error: error.message };
      throw error;
    }
  }

  private requestOf(webhook: StoredWebhook, notice: Notice, now: Date): Request {
    const { url, secret, previousSecret } = this.keyring.decrypt(webhook);
    const body = JSON.stringify(
      webhook.format === 'slack' ? slackBody(notice, this.settings.consoleUrl) : standardBody(notice),
    );
    if (secret === '') return { url, headers: {}, body };

    const isRotating = previousSecret !== null && now < (webhook.previousSecretUntil ?? now);
    const id = `msg_${notice.transition.clusterId}_${notice.transition.id}`;
    const signatures = [secret, ...(isRotating ? [previousSecret] : [])].map((key) =>
      new Webhook(key).sign(id, now, body),
    );
    const headers = {
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': signatures.join(' '),
    };
    return { url, headers, body };
  }
}
