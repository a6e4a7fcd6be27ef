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

/** The fields that name another resource, with its kind. */
const REFERENCES: Partial<Record<Kind, Record<string, Kind>>> = {
  policy: { unblock: 'cleaner', housekeeping: 'cleaner' },
  plan: { policy: 'policy' },
  tenant: { plans: 'plan' },
};

/** Checks a resource and says what storing it would do, as if the rest of its batch were stored already. */
export async function preview(client: Client, resource: Resource, newKeys: Set<string>): Promise<Preview> {
  const current = await findResource(client, resource.kind, resource.name);
  const isWebhook = resource.kind === 'webhook';
  const stored = isWebhook ? await previewWebhook(resource, current) : await dryRun(client, resource, newKeys);
  // A stored secret is never shown, so a given one may be new.
  const hasSecret = isWebhook && resource.body.secret !== undefined;
  const isSame = isDeepStrictEqual({ ...stored, usage: null }, { ...current, usage: null }) && !hasSecret;
  return { stored, result: !current ? 'created' : isSame ? 'unchanged' : 'configured' };
}

/** The api refuses a name that it does not know yet, so the names that the batch will create are left out. */
async function dryRun(client: Client, resource: Resource, newKeys: Set<string>): Promise<Fields> {
  const body = { ...resource.body };
  const original: Fields = {};
  for (const [field, kind] of Object.entries(REFERENCES[resource.kind] ?? {})) {
    const value = body[field];
    const isNew = (name: unknown): boolean => typeof name === 'string' && newKeys.has(keyOf({ kind, name }));
    if (![value].flat().some(isNew)) continue;
    original[field] = value;
    body[field] = Array.isArray(value) ? value.filter((name) => !isNew(name)) : undefined;
  }
  return { ...(await putResource(client, { ...resource, body }, { dryRun: true })), ...original };
}

/** The api has no dry run for webhooks, so its schema is applied here. */
async function previewWebhook({ name, body }: Resource, current: Fields | null): Promise<Fields> {
  const { url, tenant, reasons, format, secret } = (await import('./schemas.js')).webhookIn(body);
  if (!current && secret === undefined && format === 'standard') throw new Refusal('A new webhook needs a secret.');
  return { ...current, name, url, tenant, reasons, format, disabledAt: null };
}
