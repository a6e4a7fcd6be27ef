import type { Garden } from '@app/gardener';
import type { Fault } from '@app/telemetry';
import { gardenFault, isOfOneNamespace } from './garden-faults.js';

/** `/readyz` is open, and the probe is outside the rate limit. These two bound what its callers cost the garden. */
const NAMESPACES_PER_ROUND = 5;
const REST_MS = 1000;

/** Asks Gardener's own API, not only the kube-apiserver in front of it, about each namespace in turn. */
export class GardenProbe {
  private readonly turn: string[];
  private readonly lastFaults = new Map<string, Fault>();
  private round?: Promise<unknown>;
  private restsUntil = 0;

  constructor(
    private readonly garden: Garden,
    namespaces: string[],
  ) {
    this.turn = [...namespaces];
  }

  /** One for each namespace that cannot be used. */
  async faults(): Promise<Fault[]> {
    if (performance.now() >= this.restsUntil) {
      this.restsUntil = Infinity;
      this.round = this.askNext().finally(() => (this.restsUntil = performance.now() + REST_MS));
    }
    await this.round;
    return [...this.lastFaults.values()];
  }

  private async askNext(): Promise<void> {
    const namespaces = this.turn.splice(0, NAMESPACES_PER_ROUND);
    this.turn.push(...namespaces);
    // A fault of the whole garden is over once any namespace answers.
    for (const [name, fault] of this.lastFaults) if (!isOfOneNamespace(fault)) this.lastFaults.delete(name);
    const ask = (name: string): Promise<unknown> =>
      this.garden.probe(name).then(
        () => this.lastFaults.delete(name),
        (error: unknown) => this.lastFaults.set(name, gardenFault(error, name)),
      );
    await Promise.all(namespaces.map(ask));
  }
}
