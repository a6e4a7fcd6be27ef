interface Waiter {
  cost: number;
  admit: () => void;
}

export interface Admission {
  /** Waits for a `pause` only. */
  unmetered?: boolean;
  /** Tenants take turns, so that one's crowd neither holds up nor starves another. */
  tenant?: string;
  /** A tenant's lanes share its turns in the same way. */
  lane?: string;
}

/** A token bucket that serves each lane's callers in the order in which they came. It holds one second's worth; 0 is no limit. */
export class RateLimiter {
  private readonly capacity: number;
  private tokens: number;
  private filledAt = performance.now();
  private pausedUntil = 0;
  /** The tenants and lanes that have callers, the next to be served first. */
  private readonly tenants = new Map<string, Map<string, Set<Waiter>>>();
  private timer?: NodeJS.Timeout;

  constructor(private readonly perSecond: number) {
    this.capacity = Math.max(1, perSecond);
    this.tokens = this.capacity;
  }

  /** Resolves when it is the caller's turn. An abort costs no token. */
  acquire(signal: AbortSignal, { unmetered = false, tenant = '', lane = '' }: Admission = {}): Promise<void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const cost = unmetered || this.perSecond === 0 ? 0 : 1;
      if (cost === 0 && performance.now() >= this.pausedUntil) return resolve();
      const lanes = this.tenants.get(tenant) ?? new Map<string, Set<Waiter>>();
      const waiting = lanes.get(lane) ?? new Set();
      const waiter = {
        cost,
        admit: (): void => {
          signal.removeEventListener('abort', leave);
          resolve();
        },
      };
      const leave = (): void => {
        waiting.delete(waiter);
        if (waiting.size === 0) lanes.delete(lane);
        if (lanes.size === 0) this.tenants.delete(tenant);
        this.admitDue();
        reject(signal.reason as Error);
      };
      signal.addEventListener('abort', leave, { once: true });
      this.tenants.set(tenant, lanes.set(lane, waiting.add(waiter)));
      this.admitDue();
    });
  }

  /** Lets nobody through for a while. A shorter pause never cuts a longer one. */
  pause(seconds: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, performance.now() + seconds * 1000);
  }

  private admitDue(): void {
    clearTimeout(this.timer);
    const now = performance.now();
    this.tokens = Math.min(this.capacity, this.tokens + ((now - this.filledAt) * this.perSecond) / 1000);
    this.filledAt = now;
    // A tenant that goes to the back of the map comes up again in this loop.
    for (const [tenant, lanes] of this.tenants) {
      const [lane, waiting] = lanes.entries().next().value!;
      const waiter = waiting.values().next().value!;
      const refillMs = waiter.cost > this.tokens ? ((waiter.cost - this.tokens) * 1000) / this.perSecond : 0;
      const waitMs = Math.max(this.pausedUntil - now, refillMs);
      if (waitMs > 0) {
        this.timer = setTimeout(() => this.admitDue(), Math.ceil(waitMs));
        return;
      }
      this.tokens -= waiter.cost;
      waiting.delete(waiter);
      moveToBack(lanes, lane, waiting);
      moveToBack(this.tenants, tenant, lanes);
      waiter.admit();
    }
  }
}

function moveToBack<Line extends { size: number }>(lines: Map<string, Line>, name: string, line: Line): void {
  lines.delete(name);
  if (line.size > 0) lines.set(name, line);
}
