// Preloaded into a worker, this replaces two of its rules as their modules load, so that it forces too early.
import { registerHooks } from 'node:module';

const REPLACEMENTS = {
  // Takes an error that is left from the creation for one of this deletion.
  isOfThisDeletion: '() => true',
  // Takes the grace period to be over as soon as it starts.
  graceEndOf: '(deletion) => deletion?.phase.startedAt ?? null',
};

registerHooks({
  load(url, context, next) {
    const loaded = next(url, context);
    if (!url.includes('/libs/lifecycle/')) return loaded;
    let source = String(loaded.source);
    for (const [name, replacement] of Object.entries(REPLACEMENTS)) {
      if (source.includes(`export function ${name}(`)) source += `\n${name} = ${replacement};`;
    }
    return { ...loaded, source };
  },
});
