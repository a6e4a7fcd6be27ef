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

export const WebhookInput = z
  .strictObject({
    name: RepeatedName,
    url: ReceiverUrl,
    secret: SigningSecret.optional().describe('Never shown again. Required at first; later, leave it out to keep it.'),
    tenant: Tenant.nullable().default(null).describe("Send only this tenant's transitions. Null sends all."),
    deliveries: z.looseObject({}).optional().describe('Ignored, so that the answer to a GET can be sent back.'),
  })
  .meta({ id: 'WebhookInput' });
export type WebhookInput = z.output<typeof WebhookInput>;

export const Webhook = z
  .object({
    name: z.string(),
    url: z.string(),
    tenant: z.string().nullable(),
    deliveries: z.object({
      pending: z.int(),
      failed: z.int().describe('Given up in the last 30 days.'),
      lastError: z.string().nullable().describe('Why the oldest delivery that is being retried last failed.'),
    }),
  })
  .meta({
    id: 'Webhook',
    description: 'Gets each transition as a POST of `{type, timestamp, data}`, signed as Standard Webhooks does.',
  });
export type Webhook = z.output<typeof Webhook>;

export const WebhookList = pageOf(Webhook).meta({ id: 'WebhookList' });
export type WebhookList = z.output<typeof WebhookList>;

const deliveryStatuses = ['pending', 'delivered', 'failed'] as const;

export const WebhookDelivery = z
  .object({
    eventId: z.string(),
    transitionId: z.string(),
    clusterId: Id,
    status: openEnum('WebhookDeliveryStatus', deliveryStatuses, 'A delivery is `failed` after a day of attempts.'),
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
