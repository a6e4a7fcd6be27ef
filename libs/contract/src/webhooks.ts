import { z } from 'zod';
import { Id, IdInput, line, openEnum, RepeatedName, Tenant, Timestamp } from './common.js';
import { pageOf, PageQuery } from './paging.js';

const ReceiverUrl = line(2000)
  .refine((url) => /^https?:\/\/\S+$/i.test(url) && URL.canParse(url), {
    error: 'must be a URL that starts with https:// or http://',
    abort: true,
  })
  .refine(
    (url) => !URL.parse(url)?.username && !URL.parse(url)?.password,
    'must not hold a user name or password; the receiver checks the signature instead',
  );

const SigningSecret = z
  .string()
  .trim()
  .refine((secret) => {
    const key = /^whsec_(.{24,344})$/.exec(secret)?.[1];
    return z.base64().safeParse(key).success;
  }, 'must be whsec_ and 16 to 256 random bytes in base64; make one with: echo whsec_$(openssl rand -base64 32)');

const FORMATS = ['standard', 'slack'] as const;
const Ignored = z.unknown().optional().describe('Ignored, so that the answer to a GET can be sent back.');

export const WebhookInput = z
  .strictObject({
    name: RepeatedName,
    url: ReceiverUrl,
    secret: SigningSecret.optional().describe(
      'Never shown again. The standard format requires it at first; later, leave it out to keep it.',
    ),
    tenant: Tenant.nullable().default(null).describe("Send only this tenant's transitions. Null sends all."),
    reasons: z
      .array(
        z
          .string()
          .max(100)
          .regex(/^[a-z][a-z0-9_]*$/, "must be a transition's reason, such as expiry_approaching"),
      )
      .min(1, 'must name a reason; leave it out to send all')
      .max(200)
      .nullable()
      .default(null)
      .describe('Send only the transitions that have one of these reasons. Null sends all.'),
    format: z.enum(FORMATS).default('standard').describe("`slack` sends a message for Slack's incoming webhooks."),
    disabledAt: Ignored,
    previousSecretUntil: Ignored,
    encryption: Ignored,
    deliveries: Ignored,
  })
  .meta({ id: 'WebhookInput' });
export type WebhookInput = z.output<typeof WebhookInput>;

export const Webhook = z
  .object({
    name: z.string(),
    url: z.string().describe('Only an admin sees more than its origin, since the rest often holds a key.'),
    tenant: z.string().nullable(),
    reasons: z.array(z.string()).nullable(),
    format: openEnum('WebhookFormat', FORMATS, 'What the body of a delivery looks like.'),
    disabledAt: Timestamp.nullable().describe('When the receiver answered 410. Nothing is sent until the next PUT.'),
    previousSecretUntil: Timestamp.nullable().describe(
      'Until then, deliveries are also signed with the secret before this one.',
    ),
    encryption: openEnum(
      'WebhookEncryption',
      ['none', 'first_key', 'other_key', 'unknown_key'],
      'Which of `SHOOTKEEPER_ENCRYPTION_KEYS` its secrets are stored under.',
    ),
    deliveries: z.object({
      pending: z.int(),
      failed: z.int().describe('How many deliveries were given up in the last 30 days.'),
      lastError: z.string().nullable().describe('Why the oldest delivery that is being retried last failed.'),
    }),
  })
  .meta({
    id: 'Webhook',
    description:
      'Gets each transition as a POST of `{type, timestamp, data, cluster}`, signed as Standard Webhooks does.',
  });
export type Webhook = z.output<typeof Webhook>;

export const WebhookList = pageOf(Webhook).meta({ id: 'WebhookList' });
export type WebhookList = z.output<typeof WebhookList>;

export const WebhookTest = z
  .object({ delivered: z.boolean(), error: z.string().nullable().describe('Why the sample was not delivered.') })
  .meta({ id: 'WebhookTest' });
export type WebhookTest = z.output<typeof WebhookTest>;

const deliveryStatuses = ['pending', 'delivered', 'failed'] as const;

export const WebhookDelivery = z
  .object({
    eventId: z.string(),
    transitionId: z.string(),
    clusterId: Id,
    status: openEnum(
      'WebhookDeliveryStatus',
      deliveryStatuses,
      'A delivery is `failed` after a day of attempts, or a 410.',
    ),
    attempts: z.int(),
    createdAt: Timestamp,
    lastAttemptAt: Timestamp.nullable(),
    lastError: z.string().nullable(),
  })
  .meta({ id: 'WebhookDelivery' });
export type WebhookDelivery = z.output<typeof WebhookDelivery>;

export const WebhookDeliveryList = pageOf(WebhookDelivery).meta({ id: 'WebhookDeliveryList' });
export type WebhookDeliveryList = z.output<typeof WebhookDeliveryList>;

export const WebhookDeliveryQuery = PageQuery.extend({
  status: z.enum(deliveryStatuses).optional(),
  clusterId: IdInput.optional(),
});
export type WebhookDeliveryQuery = z.output<typeof WebhookDeliveryQuery>;
