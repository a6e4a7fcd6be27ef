import { createCipheriv, createDecipheriv, hash, hkdfSync, randomBytes } from 'node:crypto';
import { ServiceSettings } from '@app/config';
import type { Webhook } from '@app/contract';
import type { StoredWebhook, WebhookSecrets } from '@app/store';
import { Injectable } from '@nestjs/common';

const CIPHER = 'aes-256-gcm';
/** The key's id, the nonce, the tag and the ciphertext. No URL and no secret starts like this. */
const ENCRYPTED = /^aes256gcm:(\w+):([\w-]+):([\w-]+):([\w-]+)$/;

type Secrets = WebhookSecrets & Pick<StoredWebhook, 'name' | 'format'>;

export class UnknownKeyError extends Error {
  override readonly name = 'UnknownKeyError';
  override readonly message =
    "None of SHOOTKEEPER_ENCRYPTION_KEYS decrypts the webhook's secrets. Add the key again, or PUT the webhook with its secret";
}

/** Encrypts a webhook's secrets with the first key, and decrypts them with any. What is stored in plain text stays readable. */
@Injectable()
export class Keyring {
  private readonly keys: { id: string; key: Buffer }[];

  constructor(settings: ServiceSettings) {
    this.keys = settings.encryptionKeys.map((text) => {
      const key = Buffer.from(hkdfSync('sha256', text, '', 'shootkeeper webhook secrets', 32));
      return { id: hash('sha256', key).slice(0, 12), key };
    });
  }

  /** The form in which they are stored. Whoever has a Slack URL can post to the channel, so that is a secret too. */
  encrypt({ name, format, url, secret, previousSecret }: Secrets): WebhookSecrets {
    return {
      url: format === 'slack' ? this.encryptText(name, url) : url,
      secret: secret && this.encryptText(name, secret),
      previousSecret: previousSecret && this.encryptText(name, previousSecret),
    };
  }

  /** Throws an `UnknownKeyError` if one of them cannot be read. */
  decrypt({ name, url, secret, previousSecret }: Secrets): WebhookSecrets {
    const read = (stored: string): string => {
      const text = this.read(name, stored);
      if (text === null) throw new UnknownKeyError();
      return text;
    };
    return { url: read(url), secret: read(secret), previousSecret: previousSecret && read(previousSecret) };
  }

  /** One stored value of the webhook `name`, or null if no key decrypts it. */
  read(name: string, stored: string): string | null {
    const [, id, ...parts] = ENCRYPTED.exec(stored) ?? [];
    if (id === undefined) return stored;
    const key = this.keys.find((known) => known.id === id)?.key;
    if (!key) return null;
    const [nonce, tag, data] = parts.map((part) => Buffer.from(part, 'base64url')) as [Buffer, Buffer, Buffer];
    try {
      const decipher = createDecipheriv(CIPHER, key, nonce, { authTagLength: 16 }).setAAD(Buffer.from(name));
      return Buffer.concat([decipher.setAuthTag(tag).update(data), decipher.final()]).toString();
    } catch {
      return null;
    }
  }

  /** The weakest state of any of its secrets. */
  stateOf({ name, format, url, secret, previousSecret }: Secrets): Webhook['encryption'] {
    const stored = [format === 'slack' ? url : '', secret, previousSecret ?? ''].filter(Boolean);
    if (stored.some((value) => this.read(name, value) === null)) return 'unknown_key';
    const ids = stored.map((value) => ENCRYPTED.exec(value)?.[1]);
    if (ids.includes(undefined)) return 'none';
    return ids.every((id) => id === this.keys[0]?.id) ? 'first_key' : 'other_key';
  }

  /** Whether its secrets can be read, but are not stored as they would be today. */
  isOutdated(webhook: Secrets): boolean {
    return this.keys.length > 0 && ['none', 'other_key'].includes(this.stateOf(webhook));
  }

  /** The name is authenticated along with the text, so that a value cannot be moved to another webhook. */
  private encryptText(name: string, text: string): string {
    const [first] = this.keys;
    if (!first) return text;
    const nonce = randomBytes(12);
    const cipher = createCipheriv(CIPHER, first.key, nonce).setAAD(Buffer.from(name));
    const data = Buffer.concat([cipher.update(text), cipher.final()]);
    return [
      'aes256gcm',
      first.id,
      ...[nonce, cipher.getAuthTag(), data].map((part) => part.toString('base64url')),
    ].join(':');
  }
}
