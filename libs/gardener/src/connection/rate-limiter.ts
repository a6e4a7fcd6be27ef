/** A token bucket that serves callers in the order in which they came. It holds one second's worth; 0 is no limit. */
export class RateLimiter {
  private readonly capacity: number;
  private tokens: number;
  private filledAt = performance.now();
  private pausedUntil = 0;
  private readonly waiting = new Set<{ cost: number; admit: () => void }>();
  private timer?: NodeJS.Timeout;

  constructor(private readonly perSecond: number) {
    this.capacity = Math.max(1, perSecond);
    this.tokens = this.capacity;
  }

  /** Resolves when it is the caller's turn. An unmetered caller waits for a pause only. An abort costs no token. */
  acquire(signal: AbortSignal, { unmetered = false } = {}): Promise<void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const cost = unmetered || this.perSecond === 0 ? 0 : 1;
      if (cost === 0 && performance.now() >= this.pausedUntil) return resolve();
      const waiter = {
        cost,
        admit: (): void => {
          signal.removeEventListener('abort', leave);
          resolve();
        },
      };
      const leave = (): void => {
        this.waiting.delete(waiter);
        if (this.waiting.size === 0) clearTimeout(this.timer);
        reject(signal.reason as Error);
      };
      signal.addEventListener('abort', leave, { once: true });
      this.waiting.add(waiter);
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
    for (const waiter of this.waiting) {
      const refillMs = waiter.cost > this.tokens ? ((waiter.cost - this.tokens) * 1000) / this.perSecond : 0;
      const waitMs = Math.max(this.pausedUntil - now, refillMs);
      if (waitMs > 0) {
        this.timer = setTimeout(() => this.admitDue(), Math.ceil(waitMs));
        return;
      }
      this.tokens -= waiter.cost;
      this.waiting.delete(waiter);
      waiter.admit();
    }
  }
}
