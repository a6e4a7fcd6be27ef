import { setTimeout as sleep } from 'node:timers/promises';
import type { GardenRequest, Interference } from '../../../apps/devstack/src/garden/index.js';
import type { System } from '../../support/index.js';
import { isWrite, kindOf, wasCarriedOut, type Point } from './points.js';

export const MISHAPS = [
  'the worker is killed just before',
  'the worker is killed just after',
  'the reply is lost to',
  'the worker is killed, and the garden receives only much later,',
] as const;
export type Mishap = (typeof MISHAPS)[number];

/** Well within the worker's own deadline for a request, so that it is still waiting when it dies. */
const GATHER_MS = 2500;

export interface Trap {
  sprung: boolean;
  /** Lets a write that was kept back through, and resolves once the garden has answered it. */
  finish(): Promise<unknown>;
}

/** Springs mishaps from the garden's proxy. Clusters that reach their points together share one death of the worker. */
export class Saboteur {
  private nextKill?: Promise<void>;
  private restarted: Promise<void> = Promise.resolve();

  constructor(private readonly system: System) {}

  set(name: string, point: Point, mishap: Mishap): Trap {
    const { garden } = this.system;
    const [released, answered] = [Promise.withResolvers<void>(), Promise.withResolvers<unknown>()];
    const start = garden.audit.for(name).length;
    const earlier = () =>
      garden.audit
        .for(name)
        .slice(start)
        .filter((entry) => wasCarriedOut(entry) && kindOf(entry) === point.kind).length;
    const isPoint = (request: GardenRequest) =>
      request.name === name && isWrite(request) && kindOf(request) === point.kind && earlier() === point.nth;

    const trap: Trap = { sprung: false, finish: async () => remove() };
    const remove = garden.intercept(async (request): Promise<Interference | undefined> => {
      if (trap.sprung || !isPoint(request)) return;
      if (mishap === 'the worker is killed just after' || mishap === 'the reply is lost to') {
        const interference: Interference = {
          after: async (entry) => {
            // A write that met a conflict is sent again, and that one is the point.
            if (!wasCarriedOut(entry)) return;
            trap.sprung = interference.dropReply = true;
            if (mishap === 'the worker is killed just after') await this.workerKilled();
          },
        };
        return interference;
      }
      trap.sprung = true;
      await this.workerKilled();
      if (mishap === 'the worker is killed just before') return { dropRequest: true };
      trap.finish = () => {
        remove();
        released.resolve();
        return answered.promise;
      };
      await released.promise;
      return { after: answered.resolve };
    });
    return trap;
  }

  /** Resolves once the worker that was killed last is running again. */
  async settled() {
    await this.nextKill;
    await this.restarted;
  }

  private workerKilled() {
    return (this.nextKill ??= this.killSoon());
  }

  private async killSoon() {
    const [worker] = this.system.workers;
    await Promise.all([this.restarted, sleep(GATHER_MS)]);
    await worker.kill();
    this.nextKill = undefined;
    this.restarted = worker.start();
  }
}
