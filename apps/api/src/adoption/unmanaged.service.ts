import { Namespaces } from '@app/commands';
import type { UnmanagedList, UnmanagedQuery, UnmanagedShoot } from '@app/contract';
import { allShoots, Garden } from '@app/gardener';
import { belongsToAnotherInstallation, isBeingDeleted, labelledClusterId, toTime } from '@app/lifecycle';
import { ClusterRepository, InstallationRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { paginate } from '../http/index.js';

/** The garden lists by name, so oldest first takes a whole list. The later pages of one reading share it. */
const REUSE_MS = 60_000;

function positionOf({ createdAt, namespace, name }: UnmanagedShoot): string {
  return `${createdAt} ${namespace} ${name}`;
}

@Injectable()
export class UnmanagedService {
  private readonly lists = new Map<string, { shoots: UnmanagedShoot[]; readAt: number }>();

  constructor(
    private readonly garden: Garden,
    private readonly namespaces: Namespaces,
    private readonly clusters: ClusterRepository,
    private readonly installation: InstallationRepository,
  ) {}

  async list(query: UnmanagedQuery): Promise<UnmanagedList> {
    const namespaces = query.namespace === undefined ? this.namespaces.all : [this.namespaces.resolve(query.namespace)];
    // One namespace at a time, and before the page's turn, which must not wait for the garden.
    const lists = await Array.fromAsync(namespaces, (name) => this.unmanagedIn(name, query.cursor !== undefined));
    return paginate(query, {
      position: z.string(),
      positionOf,
      view: (shoot: UnmanagedShoot) => shoot,
      hasMoreAfter: () => false,
      fetch: (after, take) => {
        const later = lists.flat().filter((shoot) => positionOf(shoot) > (after ?? ''));
        return Promise.resolve(later.sort((a, b) => (positionOf(a) < positionOf(b) ? -1 : 1)).slice(0, take));
      },
    });
  }

  private async unmanagedIn(namespace: string, isLaterPage: boolean): Promise<UnmanagedShoot[]> {
    let list = this.lists.get(namespace);
    if (!list || !isLaterPage || performance.now() - list.readAt > REUSE_MS) {
      list = { readAt: performance.now(), shoots: await this.read(namespace) };
      this.lists.set(namespace, list);
    }
    const listedSecondsAgo = (performance.now() - list.readAt) / 1000;
    const owned = await this.clusters.ownedShoots(namespace, { listedSecondsAgo });
    const installation = await this.installation.id();
    return list.shoots.filter(
      ({ uid, labels }) => !owned.has(uid) && !owned.has(labelledClusterId(labels, installation) ?? ''),
    );
  }

  private async read(namespace: string): Promise<UnmanagedShoot[]> {
    const installation = await this.installation.id();
    // Leaving these out at once keeps the labels of a whole fleet out of memory.
    const owned = await this.clusters.ownedShoots(namespace, { listedSecondsAgo: 0 });
    const shoots: UnmanagedShoot[] = [];
    for await (const shoot of allShoots(this.garden, namespace)) {
      if (owned.has(shoot.metadata.uid) || belongsToAnotherInstallation(shoot, installation)) continue;
      const { name, uid, labels = {}, creationTimestamp } = shoot.metadata;
      const createdAt = creationTimestamp ? toTime(creationTimestamp) : null;
      shoots.push({ name, namespace, uid, labels, createdAt, deleting: isBeingDeleted(shoot) });
    }
    return shoots;
  }
}
