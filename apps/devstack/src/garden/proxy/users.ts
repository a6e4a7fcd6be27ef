import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import type { Endpoint } from '../kube/client.js';
import { writeKubeconfig } from '../kube/kubeconfig.js';
import { Tokens } from '../kube/tokens.js';

/** Stands for a person with kubectl. May do anything; never audited or intercepted. */
export const ADMIN_USER = 'admin';

export interface GardenUser {
  /** The name in the audit log. */
  name: string;
  kubeconfigPath: string;
  /** The address, certificate and current token of that kubeconfig. */
  endpoint: Endpoint;
  /** Rewrites the kubeconfig with a new token. The old one gets 401 from then on. */
  rotateCredentials(): Promise<void>;
}

/** Who may come through the proxy, and their kubeconfig files. */
export class Users {
  private readonly tokens: Tokens<{ name: string; rotation: number }>;
  private readonly rotations = new Map<string, number>();

  constructor(
    secret: string,
    private readonly server: Omit<Endpoint, 'token'>,
    private readonly dataDir: string,
    private readonly namespace: string,
  ) {
    this.tokens = new Tokens(`${secret}/users/${namespace}`);
  }

  async add(name: string, fileName: string): Promise<GardenUser> {
    const kubeconfigPath = join(this.dataDir, fileName);
    const endpoint = { ...this.server, token: '' };
    const rotateCredentials = async (): Promise<void> => {
      const rotation = (this.rotations.get(name) ?? 0) + 1;
      endpoint.token = this.tokens.issue({ name, rotation });
      await writeKubeconfig(kubeconfigPath, endpoint, this.namespace);
      this.rotations.set(name, rotation);
    };
    await rotateCredentials();
    return { name, kubeconfigPath, endpoint, rotateCredentials };
  }

  identify(request: IncomingMessage): { name: string; isRevoked: boolean } {
    const { name, rotation } = this.tokens.verify(request);
    return { name, isRevoked: rotation < (this.rotations.get(name) ?? 0) };
  }
}
