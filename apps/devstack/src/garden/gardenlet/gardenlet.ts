import type { KubeClient } from '../kube/client.js';
import { Informer } from '../kube/informer.js';
import { shootPath, type Shoot } from '../shoot.js';
import type { World } from './attempt.js';
import { ShootController } from './shoot-controller.js';
import { TrackedShoot } from './tracked-shoot.js';

export const CONTROLLER_MANAGER = 'gardener-controller-manager';

/** One watch per namespace, and one controller per Shoot that sleeps until something changes. */
export class Gardenlet {
  private readonly controllers = new Map<string, ShootController>();
  private readonly informers: Informer<Shoot>[];
  private readonly manager: KubeClient;
  private stopped = false;

  constructor(
    private readonly client: KubeClient,
    namespaces: string[],
    private readonly world: World,
  ) {
    this.manager = client.asSuperuser(CONTROLLER_MANAGER);
    const handlers = { changed: (shoot: Shoot) => this.observe(shoot), gone: (uid: string) => this.forget(uid) };
    this.informers = namespaces.map((namespace) => new Informer(client, shootPath(namespace), handlers));
  }

  async start(): Promise<void> {
    await Promise.all(this.informers.map((informer) => informer.start()));
  }

  stop(): void {
    this.stopped = true;
    for (const informer of this.informers) informer.stop();
    for (const uid of this.controllers.keys()) this.forget(uid);
  }

  /** Starts the periodic reconciliation of every Shoot at rest, or of the named ones. */
  reconcile(names?: string[]): void {
    for (const controller of this.controllers.values()) {
      if (names?.includes(controller.tracked.shoot.metadata.name) ?? true) controller.requestReconcile();
    }
  }

  private observe(shoot: Shoot): void {
    if (this.stopped) return;
    const known = this.controllers.get(shoot.metadata.uid);
    if (known) return known.tracked.observe(shoot);
    const controller = new ShootController(new TrackedShoot(this.client, shoot), this.world, this.manager);
    this.controllers.set(shoot.metadata.uid, controller);
    void controller.run();
  }

  private forget(uid: string): void {
    this.controllers.get(uid)?.tracked.end();
    this.controllers.delete(uid);
  }
}
