import type { Shoot } from '@app/lifecycle';
import type { Garden } from './garden.js';
import { patiently } from './patiently.js';

export async function* allShoots(garden: Garden, namespace: string): AsyncGenerator<Shoot> {
  let cursor: string | null = null;
  do {
    const page: { items: Shoot[]; next: string | null } = await patiently(() =>
      garden.listShoots(namespace, { cursor }),
    );
    yield* page.items;
    cursor = page.next;
  } while (cursor !== null);
}
