export { atMost } from './at-most.js';
export { Batches, type Pace } from './batches.js';
export { type Leave, Turns } from './turns.js';
export { type LargeTurn, readInLargeTurn, withLargeTurn } from './large-turn.js';
