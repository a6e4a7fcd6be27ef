import type { KubeClient } from '../kube/client.js';
import { BUMPS_FIELD, pathOf, type Shoot } from '../shoot.js';

/** Thrown out of any wait or write once the Shoot is gone or the gardenlet stops. */
export class Ended extends Error {}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The newest known state of one Shoot, and the means to write it and wait for it. */
export class TrackedShoot {
  shoot: Shoot;
  ended = false;
  private wake?: () => void;

  constructor(
    private readonly client: KubeClient,
    shoot: Shoot,
  ) {
    this.shoot = essentials(shoot);
  }

  /** Watch events and the replies to our own writes arrive in any order. */
  observe(shoot: Shoot): void {
    const known = this.shoot.metadata;
    if (shoot.metadata.uid !== known.uid) return;
    if (Number(shoot.metadata.resourceVersion) <= Number(known.resourceVersion)) return;
    this.shoot = essentials(shoot);
    this.nudge();
  }

  end(): void {
    this.ended = true;
    this.nudge();
  }

  nudge(): void {
    this.wake?.();
  }

  /** Waits until the condition holds or the time is up, and says whether it holds. Only one wait runs at a time. */
  async waitFor(condition: () => boolean, ms: number = Infinity): Promise<boolean> {
    const deadline = performance.now() + ms;
    for (;;) {
      if (this.ended) throw new Ended();
      if (condition()) return true;
      const left = deadline - performance.now();
      if (left <= 0) return false;
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        if (left < Infinity) timer = setTimeout(resolve, Math.min(Math.ceil(left), LONGEST_TIMER_MS));
      });
      clearTimeout(timer);
    }
  }

  async sleep(ms: number): Promise<void> {
    await this.waitFor(() => false, ms);
  }

  /** A merge patch that applies only to the version we know. */
  patch(change: { metadata?: object; spec?: object }, client: KubeClient = this.client): Promise<void> {
    const { resourceVersion } = this.shoot.metadata;
    return this.write(client, '', { ...change, metadata: { ...change.metadata, resourceVersion } });
  }

  /** A merge patch of labels or annotations that applies to any version. */
  patchMetadata(metadata: object): Promise<void> {
    return this.write(this.client, '', { metadata: { ...metadata, uid: this.shoot.metadata.uid } });
  }

  patchStatus(status: object): Promise<void> {
    return this.write(this.client, '/status', { metadata: { uid: this.shoot.metadata.uid }, status });
  }

  private async write(client: KubeClient, subresource: string, patch: object): Promise<void> {
    if (this.ended) throw new Ended();
    this.observe(await client.patch<Shoot>(`${pathOf(this.shoot)}${subresource}?fieldManager=gardenlet`, patch));
  }
}

/** Keeps a large fleet small in memory. */
function essentials({ metadata: { managedFields, ...metadata }, spec, status }: Shoot): Shoot {
  const { hibernation, seedName, dns, extensions, provider } = spec;
  const maintenance = spec.maintenance?.confineSpecUpdateRollout ? { confineSpecUpdateRollout: true } : undefined;
  const workers = provider?.workers?.map(({ name }) => ({ name }));
  return {
    metadata,
    spec: {
      hibernation,
      seedName,
      dns,
      extensions,
      maintenance,
      kubernetes: { version: spec.kubernetes?.version },
      provider: { workers, workersSettings: provider?.workersSettings },
      [BUMPS_FIELD]: spec[BUMPS_FIELD],
    },
    status,
  };
}
