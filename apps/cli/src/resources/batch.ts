import { NameParams } from '@app/contract';
import { Refusal } from '../errors.js';
import { checked, type SourceDocument } from './documents.js';
import { type Kind, kindCalled, KINDS } from './kinds.js';

export interface Resource extends SourceDocument {
  kind: Kind;
  name: string;
}

/** The documents as resources, each after those that it may name. */
export function batchOf(documents: SourceDocument[]): Resource[] {
  const resources = new Map<string, Resource>();
  for (const resource of documents.map(resourceOf)) {
    const key = keyOf(resource);
    const twin = resources.get(key);
    if (twin) throw new Refusal(`${key} is both in ${twin.source} and in ${resource.source}. Keep one.`);
    resources.set(key, resource);
  }
  return Object.keys(KINDS).flatMap((kind) => [...resources.values()].filter((resource) => resource.kind === kind));
}

export function keyOf({ kind, name }: Pick<Resource, 'kind' | 'name'>): string {
  return `${kind}/${name}`;
}

function resourceOf({ source, body: document }: SourceDocument): Resource {
  const { kind: word, ...fields } = document;
  const kind = kindCalled(word);
  if (!kind) {
    const found = word === undefined ? 'it has no kind' : `its kind is ${JSON.stringify(word)}`;
    const advice = word === 'Shoot' ? ' Clusters are made with `shootkeeper create -f`.' : '';
    throw new Refusal(`${source}: ${found}, but must be a Plan, a Policy, a Cleaner or a Webhook.${advice}`);
  }
  if (kind !== 'cleaner') return { source, kind, body: fields, ...checked(NameParams, { source, body: fields }) };

  // A Cleaner as the api shows it has `name` beside its manifest.
  const name = document.name ?? (document.metadata as { name?: unknown } | undefined)?.name;
  return { source, kind, body: document, ...checked(NameParams, { source: `${source}: metadata`, body: { name } }) };
}
