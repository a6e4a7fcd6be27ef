import { setTimeout as sleep } from 'node:timers/promises';
import type { Stage } from '../support/stage.js';
import { Owner, type Life } from './lives.js';
import { MIX } from './mix.js';
import type { Round } from './plan.js';
import { Lost, Platform } from './platform.js';
import { backlogCleared } from './resumption.js';

/** A round waits while more lives than this are under way, so that a slow machine is not buried. */
const MAX_LEFT_OVER = 30;
/** More than a lease, which a frozen worker has to outlast. */
const TIDY_NOT_BEFORE_MS = 6000;

export interface Outcome {
  livesEnded: number;
  accepted: number;
  lost: string[];
  /** Anything else that went wrong, such as a refusal that a request did not deserve. */
  errors: string[];
  namesToForce: string[];
  resumeSeconds: Record<string, number[]>;
}

/** Plays a plan. Once the time is up no round starts, and the lives under way are seen to their end. */
export class Run {
  private readonly outcome: Outcome = {
    livesEnded: 0,
    accepted: 0,
    lost: [],
    errors: [],
    namesToForce: [],
    resumeSeconds: {},
  };
  private readonly finished = new AbortController();
  private readonly platform: Platform;
  private readonly living = new Set<Promise<unknown>>();
  private born = 0;

  constructor(
    private readonly stage: Stage,
    private readonly timeIsUp: AbortSignal,
  ) {
    this.platform = new Platform(stage.system, this.finished.signal);
  }

  async play(plan: Round[], report: (line: string) => void): Promise<Outcome> {
    try {
      for (const [index, round] of plan.entries()) {
        while (this.living.size > MAX_LEFT_OVER) await Promise.race(this.living);
        if (this.timeIsUp.aborted) {
          this.outcome.errors.push(`The time was up after ${index} of ${plan.length} rounds. Raise --minutes.`);
          break;
        }
        const seconds = await this.playRound(round);
        (this.outcome.resumeSeconds[round.fault] ??= []).push(seconds);
        report(`${index + 1}/${plan.length} ${round.fault}: work resumed in ${seconds.toFixed(1)} s`);
      }
    } catch (error) {
      this.outcome.errors.push(String(error));
      this.finished.abort();
    }
    await Promise.all(this.living);
    this.finished.abort();
    return { ...this.outcome, accepted: this.platform.accepted };
  }

  private async playRound({ fault, strikesAfterMs, lastsMs, lives }: Round) {
    for (const { life, startsAfterMs } of lives) this.start(life, startsAfterMs);
    await sleep(strikesAfterMs);
    const { end, overcome, tidy } = await MIX[fault].begin(this.stage, this.platform);
    if (end) await sleep(lastsMs).then(end);

    const since = performance.now();
    await overcome?.();
    await Promise.all([this.probe(), backlogCleared(this.platform.database, 180_000)]);
    const elapsedMs = performance.now() - since;
    if (tidy) await sleep(Math.max(TIDY_NOT_BEFORE_MS - elapsedMs, 0)).then(tidy);
    await this.stage.system.waitUntilReady();
    return elapsedMs / 1000;
  }

  /** A new cluster is ready only if the api, the database, the queue, a worker, the garden and a watch all work. */
  private probe() {
    return new Promise<void>((resolve) => {
      const live = async (owner: Owner) => {
        await owner.createReady('hasty').finally(resolve);
        await owner.delete();
      };
      this.start({ share: 0, live }, 0);
    });
  }

  private start(life: Life, afterMs: number) {
    const name = `life-${++this.born}`;
    if (life.isForced) this.outcome.namesToForce.push(name);
    const living = sleep(afterMs)
      .then(() => life.live(new Owner(this.platform, name)))
      .then(
        () => (this.outcome.livesEnded += 1),
        (error: Error) => this.outcome[error instanceof Lost ? 'lost' : 'errors'].push(`${name}: ${error.message}`),
      )
      .finally(() => this.living.delete(living));
    this.living.add(living);
  }
}
