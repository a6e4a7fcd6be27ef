import { LIVES, type Life } from './lives.js';
import { MIX } from './mix.js';
import { Random } from './random.js';

const LIVES_PER_ROUND = 40;
/** The lives of a round start over this time, and its fault strikes within it. */
const SPREAD_MS = 4000;
/** These start just as it strikes, so that both workers have work in hand. */
const BORN_INTO_FAULT = 8;

export interface Round {
  fault: string;
  strikesAfterMs: number;
  lastsMs: number;
  /** Besides one more, which starts as the fault ends and times the resumption. */
  lives: { life: Life; startsAfterMs: number }[];
}

/** Every fault comes at least once, if there are as many lives as faults. The seed alone decides the plan. */
export function planOf(seed: string, lives: number, faults: string[]): Round[] {
  const random = new Random(seed);
  const count = Math.min(lives, Math.max(faults.length, Math.ceil(lives / LIVES_PER_ROUND)));
  const repeatable = faults.filter((name) => !MIX[name].once);
  const extra = repeatable.length > 0 ? Math.max(count - faults.length, 0) : 0;
  const deck = [...random.shuffled(faults), ...Array.from({ length: extra }, () => random.pick(repeatable))];
  const urn = Object.values<Life>(LIVES).flatMap((life) => Array<Life>(life.share).fill(life));

  return deck.slice(0, count).map((fault, index, { length }) => {
    const strikesAfterMs = random.between(SPREAD_MS / 4, SPREAD_MS * 0.75);
    return {
      fault,
      strikesAfterMs,
      lastsMs: random.between(1500, 5000),
      lives: Array.from({ length: Math.floor((lives + index) / length) - 1 }, (_, nth) => ({
        life: random.pick(urn),
        startsAfterMs: nth < BORN_INTO_FAULT ? strikesAfterMs : random.between(0, SPREAD_MS),
      })),
    };
  });
}
