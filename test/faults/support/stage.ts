import { join } from 'node:path';
import { startKubeApiServer, type DevGarden } from '../../../apps/devstack/src/garden/index.js';
import { scratchDir, startGarden, startSystem, type System, type SystemOptions } from '../../support/index.js';
import { storePolicies } from './policies.js';

/** Two workers and two apis, and what the faults need besides. */
export class Stage {
  private other?: Promise<DevGarden>;
  private readonly cleanups: (() => Promise<unknown>)[] = [];

  private constructor(readonly system: System) {}

  static async start(options: SystemOptions = {}) {
    const system = await startSystem({ workers: 2, apis: 2, progressWrites: 0, ...options });
    await storePolicies(system);
    return new Stage(system);
  }

  /** A garden with a namespace of the same name, which takes a kube-apiserver of its own. */
  anotherGarden() {
    return (this.other ??= this.startAnotherGarden());
  }

  /** Throws if the witness saw an invariant broken. */
  async stop() {
    try {
      await this.system.stop();
    } finally {
      for (const cleanup of this.cleanups.splice(0).reverse()) await cleanup();
    }
  }

  private async startAnotherGarden() {
    const apiServer = await startKubeApiServer({ dataDir: join(await scratchDir(), 'kube') });
    this.cleanups.push(() => apiServer.stop());
    const projects = [this.system.namespace.replace(/^garden-/, '')];
    const garden = await startGarden({ apiServer, projects, progressWrites: 0 });
    this.cleanups.push(() => garden.stop());
    this.system.secrets["the other garden's token"] = garden.user.endpoint.token;
    return garden;
  }
}
