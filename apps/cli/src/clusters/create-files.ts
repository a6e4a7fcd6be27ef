import { Refusal, UsageError } from '../errors.js';
import { readDocuments, type SourceDocument } from '../resources/documents.js';
import { type CreateFlags, withFlags } from './create-flags.js';

/** One request for each document. */
export async function readRequests(
  paths: string[],
  name: string | undefined,
  flags: CreateFlags,
): Promise<SourceDocument[]> {
  const documents = await readDocuments(paths);
  if (documents.length > 1 && (name ?? flags.externalId) !== undefined) {
    throw new UsageError(`A name or --external-id fits one cluster, but the files hold ${documents.length}.`);
  }
  const requests: SourceDocument[] = [];
  for (const document of documents)
    requests.push({ ...document, body: withFlags(await requestIn(document), name, flags) });
  const seen = new Map<string, string>();
  for (const { source, body } of requests) {
    const key = JSON.stringify([body.namespace, body.name]);
    if (body.name && seen.has(key)) throw new Refusal(`${source}: this cluster is also in ${seen.get(key)}.`);
    seen.set(key, source);
  }
  return requests;
}

/** A manifest has no place for a tenant or a policy, so it is turned into the plain form before flags apply. */
async function requestIn(document: SourceDocument): Promise<SourceDocument['body']> {
  const { source, body } = document;
  if (body.kind === undefined && body.apiVersion === undefined) return body;
  if (body.kind !== undefined && body.kind !== 'Shoot') {
    throw new Refusal(`${source}: its kind must be Shoot. Plans, policies, Cleaners and webhooks go to \`apply\`.`);
  }
  return (await import('../resources/schemas.js')).requestInManifest(document);
}
