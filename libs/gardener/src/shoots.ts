import type { JsonObject, Shoot } from '@app/lifecycle';
import type { ApiClient, Page } from './connection/api-client.js';
import type { Call, Target } from './connection/call.js';
import { objectAt, textAt } from './json-path.js';
import { cutLongTexts } from './long-texts.js';

export const GARDENER_API = { group: 'core.gardener.cloud', version: 'v1beta1' };
export const SHOOT_TYPE = { apiVersion: `${GARDENER_API.group}/${GARDENER_API.version}`, kind: 'Shoot' };

const PAGE_SIZE = 100;

export function shootTarget({ namespace, name }: { namespace: string; name?: string }): Target {
  return { ...GARDENER_API, resource: 'shoots', namespace, name };
}

/** Checks that an answer is a Shoot, and gives it the same shape whether it came from a list, a watch or a read. */
export function toShoot(client: ApiClient, call: Call, object: JsonObject): Shoot {
  const { managedFields, ...metadata } = objectAt(object, 'metadata') ?? {};
  // A dry run is given no version.
  const required = call.query?.dryRun ? ['name'] : ['name', 'uid', 'resourceVersion'];
  if ((object.kind ?? 'Shoot') !== 'Shoot' || !required.every((field) => textAt(metadata, field))) {
    throw client.unexpected(call, 'a Shoot');
  }
  cutLongTexts(objectAt(object, 'status'));
  return { ...SHOOT_TYPE, spec: {}, ...object, metadata } as unknown as Shoot;
}

export type ShootPage = Omit<Page, 'items'> & { items: Shoot[] };

export async function listShootPage(
  client: ApiClient,
  namespace: string,
  options: { limit?: number; cursor?: string | null; signal?: AbortSignal; unmetered?: boolean },
): Promise<ShootPage> {
  const call: Call = {
    verb: 'list',
    target: shootTarget({ namespace }),
    action: `list the Shoots in ${namespace}`,
    query: { continue: options.cursor ?? undefined },
    signal: options.signal,
    unmetered: options.unmetered,
  };
  const page = await client.page({ ...call, limit: Math.min(options.limit ?? PAGE_SIZE, PAGE_SIZE) });
  if (!page.resourceVersion) throw client.unexpected(call, 'a list of Shoots');
  return { ...page, items: page.items.map((item) => toShoot(client, call, item)) };
}
