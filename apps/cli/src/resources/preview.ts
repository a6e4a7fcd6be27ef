import { isDeepStrictEqual } from 'node:util';
import type { Client } from '@app/client';
import { Refusal } from '../errors.js';
import { keyOf, type Resource } from './batch.js';
import { type Fields, findResource, type Kind, putResource } from './kinds.js';

export interface Preview {
  result: 'created' | 'configured' | 'unchanged';
  /** As the api would show it afterwards. */
  stored: Fields;
}

/** The fields that name another resource, and one of that kind that every installation has. */
const REFERENCES: Partial<Record<Kind, { fields: string[]; to: Kind; standIn: string }>> = {
  plan: { fields: ['policy'], to: 'policy', standIn: 'default' },
  policy: { fields: ['unblock', 'housekeeping'], to: 'cleaner', standIn: 'terminating-pods' },
};

/** Checks a resource and says what storing it would do, as if the rest of its batch were stored already. */
export async function preview(client: Client, resource: Resource, batchKeys: Set<string>): Promise<Preview> {
  const current = await findResource(client, resource.kind, resource.name);
  const isWebhook = resource.kind === 'webhook';
  const stored = isWebhook ? await previewWebhook(resource, current) : await dryRun(client, resource, batchKeys);
  // A stored secret is never shown, so a given one may be new.
  const isSame = isDeepStrictEqual(stored, current) && !(isWebhook && resource.body.secret !== undefined);
  return { stored, result: !current ? 'created' : isSame ? 'unchanged' : 'configured' };
}

/** The api refuses a name that it does not know yet, so a name from the batch gets a stand-in. */
async function dryRun(client: Client, resource: Resource, batchKeys: Set<string>): Promise<Fields> {
  const references = REFERENCES[resource.kind];
  const body = { ...resource.body };
  const original: Fields = {};
  for (const field of references?.fields.filter((each) => each in body) ?? []) {
    const replace = (name: unknown): unknown =>
      references && typeof name === 'string' && batchKeys.has(keyOf({ kind: references.to, name }))
        ? references.standIn
        : name;
    const value = (original[field] = body[field]);
    body[field] = Array.isArray(value) ? value.map(replace) : replace(value);
  }
  return { ...(await putResource(client, { ...resource, body }, { dryRun: true })), ...original };
}

/** The api has no dry run for webhooks, so its schema is applied here. */
async function previewWebhook({ name, body }: Resource, current: Fields | null): Promise<Fields> {
  const { url, tenant, secret } = (await import('./schemas.js')).webhookIn(body);
  if (!current && secret === undefined) throw new Refusal('A new webhook needs a secret.');
  return { ...current, name, url, tenant };
}
