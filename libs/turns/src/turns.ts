/** Ends a turn. A second call does nothing. */
export type Leave = () => void;

interface Lane {
  running: number;
  waiting: Set<() => void>;
}

/** Bounds how much work runs at once, in all and in each lane. Lanes take turns, so a crowd in one starves no other. */
export class Turns {
  private readonly lanes = new Map<string, Lane>();
  /** The lanes that wait only for room in the total, next one first. */
  private readonly next = new Set<string>();
  private running = 0;

  constructor(private readonly limits: { total: number; perLane: number }) {}

  async run<T>(lane: string, work: () => Promise<T>): Promise<T> {
    const leave = await this.enter(lane);
    try {
      return await work();
    } finally {
      leave();
    }
  }

  enter(key: string): Promise<Leave> {
    const lane = this.lanes.get(key) ?? { running: 0, waiting: new Set() };
    this.lanes.set(key, lane);
    let hasLeft = false;
    const leave = (): void => {
      if (hasLeft) return;
      hasLeft = true;
      lane.running -= 1;
      this.running -= 1;
      this.reconsider(key, lane);
    };
    return new Promise((resolve) => {
      lane.waiting.add(() => resolve(leave));
      this.reconsider(key, lane);
    });
  }

  private reconsider(key: string, lane: Lane): void {
    if (lane.running === 0 && lane.waiting.size === 0) this.lanes.delete(key);
    this.lineUp(key, lane);
    for (const nextKey of this.next) {
      if (this.running >= this.limits.total) return;
      const nextLane = this.lanes.get(nextKey)!;
      const [start] = nextLane.waiting;
      this.next.delete(nextKey);
      nextLane.waiting.delete(start!);
      nextLane.running += 1;
      this.running += 1;
      start!();
      this.lineUp(nextKey, nextLane);
    }
  }

  private lineUp(key: string, lane: Lane): void {
    if (lane.waiting.size > 0 && lane.running < this.limits.perLane) this.next.add(key);
  }
}
