import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { KubeClient, shootPath, timestamp } from '../../apps/devstack/src/garden/index.js';
import type { Endpoint, KubeApiServer } from '../../apps/devstack/src/garden/index.js';

export const NAMESPACE = 'garden-dev';
/** For the clients that shootkeeper is compared with. It does not watch this one. */
export const BARE_NAMESPACE = 'garden-bare';

export interface GardenAddress {
  apiServer: Omit<KubeApiServer, 'stop'>;
  kubeconfigPath: string;
  user: Endpoint;
}

export interface SeenRequest {
  verb: string;
  /** Or the subresource. */
  resource: string;
  name?: string;
  code: number;
  answeredAt: number;
  forces: boolean;
  setsFinalizers: boolean;
}

export const isWrite = ({ verb, resource }: SeenRequest) =>
  resource === 'shoots' && ['create', 'patch', 'delete'].includes(verb);

export class Garden {
  /** Writes as Gardener does, past the proxy. */
  readonly gardener: KubeClient;
  /** Takes shootkeeper's way in, with its role. */
  readonly user: KubeClient;

  private constructor(
    private readonly child: ChildProcess,
    readonly address: GardenAddress,
  ) {
    this.gardener = new KubeClient(address.apiServer);
    this.user = new KubeClient(address.user);
  }

  static async start(dataDir: string) {
    // In a session of its own, like every other part: Linux shares CPU time by session, and the clients need theirs.
    const child = fork(new URL('garden-process.ts', import.meta.url), [dataDir], { detached: true });
    return new Garden(child, await nextMessage<GardenAddress>(child));
  }

  get pid() {
    return this.child.pid;
  }

  /** shootkeeper's requests since the last call. */
  takeRequests() {
    this.child.send('requests');
    return nextMessage<SeenRequest[]>(this.child);
  }

  /** Writes `lastOperation`, and any other fields of the status. */
  report(name: string, operation: object, { namespace = NAMESPACE, status = {} } = {}) {
    const lastOperation = { description: 'Reported by the benchmark.', lastUpdateTime: timestamp(), ...operation };
    return this.gardener.patch(`${shootPath(namespace, name)}/status`, { status: { lastOperation, ...status } });
  }

  async stop() {
    this.gardener.close();
    this.user.close();
    if (!this.child.connected) return;
    this.child.disconnect();
    await once(this.child, 'exit');
  }
}

function nextMessage<T>(child: ChildProcess) {
  return new Promise<T>((resolve, reject) => {
    const fail = () => reject(new Error('The dev garden ended. Its output is above.'));
    child.once('exit', fail).once('message', (message) => {
      child.off('exit', fail);
      resolve(message as T);
    });
  });
}
