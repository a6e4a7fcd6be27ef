import { CreateClusterRequest, ShootManifest, validate, WebhookInput } from '@app/contract';
import type { z } from 'zod';
import { Refusal } from '../errors.js';
import { oneLine } from '../terminal/text.js';
import type { SourceDocument } from './documents.js';

// The api's schemas are slow to load, so this file is imported only for a document that needs one.

export function webhookIn(body: SourceDocument['body']): WebhookInput {
  return checked(WebhookInput, { source: 'The webhook', body });
}

export function requestInManifest(document: SourceDocument): CreateClusterRequest {
  checked(ShootManifest, document);
  return checked(CreateClusterRequest, document);
}

function checked<Schema extends z.ZodType>(schema: Schema, { source, body }: SourceDocument): z.output<Schema> {
  const result = validate(schema, body);
  if (result.valid) return result.value;
  const faults = result.errors.map(({ path, message }) => `  ${path}: ${message}`);
  throw new Refusal([`${source} is not valid:`, ...faults].map(oneLine).join('\n'));
}
