import { Refusal } from '../errors.js';
import type { SourceDocument } from './documents.js';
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
    throw new Refusal(
      `${source}: ${found}, but must be a Tenant, a Plan, a Policy, a Cleaner, a Webhook or a CloudAccount.${advice}`,
    );
  }
  const isCleaner = kind === 'cleaner';
  // A Cleaner as the api shows it has `name` beside its manifest.
  const name = document.name ?? (isCleaner ? (document.metadata as { name?: unknown } | undefined)?.name : undefined);
  // The api judges the name, but only one that can stand in a URL reaches it.
  if (typeof name !== 'string' || !/^(?!\.*$).{1,253}$/.test(name)) {
    const field = isCleaner ? 'metadata.name' : 'name';
    throw new Refusal(`${source}: it needs a ${field}, as text of a-z, 0-9, "-" and ".". Quote a number.`);
  }
  return { source, kind, name, body: isCleaner ? document : fields };
}
