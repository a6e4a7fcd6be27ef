import { hash } from 'node:crypto';

/** The same seed gives the same numbers. */
export class Random {
  private drawn = 0;

  constructor(private readonly seed: string) {}

  /** From `min` up to, but not including, `max`. */
  between(min: number, max: number) {
    return min + (hash('sha256', `${this.seed}/${this.drawn++}`, 'buffer').readUInt32BE() / 2 ** 32) * (max - min);
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.between(0, items.length))];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const keyed = items.map((item) => ({ item, key: this.between(0, 1) }));
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
  }
}
