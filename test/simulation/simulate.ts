import * as fc from 'fast-check';
import { decide } from '@app/lifecycle';
import { Actors } from './actors.js';
import { leaveAlone, mendEverything } from './endings.js';
import { histories, type History } from './history.js';
import { type Rules, World } from './world.js';

/** Plays one history to its end, and throws if a promise is broken. Returns the turns that it took. */
export function play(history: History, rules: Rules = decide, log?: (line: string) => void): Set<string> {
  const world = new World(history, rules, log);
  const actors = new Actors(world);
  actors.start(history);
  for (const event of history.episodes.flat()) actors.play(event);
  log?.('Faults stop.');
  leaveAlone(world, actors);
  log?.('An operator mends everything.');
  mendEverything(world, actors, history);
  return world.witness.reached;
}

function storyOf(history: History, rules: Rules = decide): string {
  const { episodes: _episodes, ...setting } = history;
  const lines = [JSON.stringify(setting)];
  try {
    play(history, rules, (line) => lines.push(line));
  } catch (error) {
    lines.push(String(error));
  }
  return lines.join('\n');
}

/** Returns how many histories took each turn. Rejects with the story of the first that fails, shrunk. */
export async function simulate(
  { count, seed }: { count: number; seed: number },
  rules: Rules = decide,
): Promise<Map<string, number>> {
  const reached = new Map<string, number>();
  // Shrinking goes on only from a history that fails, so the last to fail is the smallest.
  let failing: History | undefined;
  const property = fc.property(histories, (history) => {
    try {
      for (const turn of play(history, rules)) reached.set(turn, (reached.get(turn) ?? 0) + 1);
    } catch (error) {
      failing = history;
      throw error;
    }
  });
  try {
    await fc.assert(property, { numRuns: count, seed, plugins: [fc.unbiased()] });
  } catch (error) {
    throw failing ? new Error(`A history of seed ${seed} fails. Shrunk:\n${storyOf(failing, rules)}`) : error;
  }
  return reached;
}
