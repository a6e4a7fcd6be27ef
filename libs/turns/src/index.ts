export { Batches } from './batches.js';
export { type Leave, Turns } from './turns.js';
export { readInLargeTurn, withLargeTurn } from './large-turn.js';
