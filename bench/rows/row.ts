import type { Options } from '../options.js';
import type { Figure } from '../report.js';
import type { Stack } from '../stack/stack.js';

/** Measures something, and gives each figure as soon as it has it. */
export type Row = (stack: Stack, options: Options) => AsyncGenerator<Figure>;
