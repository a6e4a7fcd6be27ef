import type { RequestLimits } from '@app/config';
import { LRUCache } from 'lru-cache';

/** A caller may use this many seconds' worth of its rate at once. */
const BURST_SECONDS = 10;

export interface Excess {
  detail: string;
  retryAfterSeconds: number;
}

/** What each tenant has left of its request limits in this process. */
export class Allowances {
  /** A bucket that is forgotten has long been full again. */
  private readonly buckets = new LRUCache<string, { tokens: number; filledAt: number }>({ max: 10_000 });
  private readonly underWay = new Map<string, number>();

  constructor(private readonly limits: RequestLimits) {}

  /** Counts a request against the rate, or says why it is refused. A refused request costs nothing. */
  spend(key: string, now = performance.now()): Excess | null {
    const { perSecond } = this.limits;
    if (perSecond === 0) return null;
    const capacity = Math.max(1, perSecond * BURST_SECONDS);
    const bucket = this.buckets.get(key) ?? { tokens: capacity, filledAt: now };
    const tokens = Math.min(capacity, bucket.tokens + ((now - bucket.filledAt) * perSecond) / 1000);
    if (tokens < 1) {
      const detail = `You have sent more than ${perSecond} requests a second, which is the limit (SHOOTKEEPER_RATE_LIMIT).`;
      return { detail, retryAfterSeconds: Math.ceil((1 - tokens) / perSecond) };
    }
    this.buckets.set(key, { tokens: tokens - 1, filledAt: now });
    return null;
  }

  /** Says why one more request may not be under way, if that is so. */
  crowding(key: string): Excess | null {
    const { atOnce } = this.limits;
    if (atOnce === 0 || (this.underWay.get(key) ?? 0) < atOnce) return null;
    const detail = `You have ${atOnce} requests under way, which is the limit (SHOOTKEEPER_CONCURRENCY_LIMIT).`;
    return { detail, retryAfterSeconds: 1 };
  }

  /** Counts a request as under way, until the returned function is called. */
  enter(key: string): () => void {
    this.underWay.set(key, (this.underWay.get(key) ?? 0) + 1);
    return () => {
      const left = this.underWay.get(key)! - 1;
      if (left === 0) this.underWay.delete(key);
      else this.underWay.set(key, left);
    };
  }
}
