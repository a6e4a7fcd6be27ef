import type { Shoot } from '@app/lifecycle';
import type { Garden } from './garden.js';
import { patiently } from '../patiently.js';
import type { ShootPage } from '../shoots.js';

export async function* allShoots(garden: Garden, namespace: string): AsyncGenerator<Shoot> {
  let page: ShootPage | undefined;
  do {
    page = await patiently(() => garden.listShoots(namespace, { cursor: page?.next, limit: page?.nextLimit }));
    yield* page.items;
  } while (page.next);
}
