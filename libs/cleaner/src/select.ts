import type { JsonObject } from '@app/lifecycle';
import { CleanerError } from './cleaner-error.js';
import { EventIndex } from './events.js';
import type { Sandbox } from './lua/sandbox.js';
import type { CleanerSpec, ResourceSelector } from './manifest.js';
import { isBeingDeleted, keyOf, type ObjectSource, refOf } from './objects.js';
import { aggregate, type Candidate, evaluate, type Match, OBJECTS_PER_REQUEST } from './scripts.js';

/** Selected objects are held in memory until every script has run. */
const MAX_SELECTED_MIB = 64;

export interface Selection {
  matches: Match[];
  /** How many objects the selectors listed, before `excludeDeleted` and the scripts. */
  scanned: number;
}

/** Finds what a Cleaner matches. Each object comes once, however many selectors match it. */
export async function select(spec: CleanerSpec, source: ObjectSource, sandbox: Sandbox): Promise<Selection> {
  const { resourceSelectors, aggregatedSelection } = spec.resourcePolicySet;
  const events = new EventIndex(source);
  const scanned = new Set<string>();
  const selected = new Map<string, Match>();
  let selectedChars = 0;

  const judge = async ({ evaluate: script }: ResourceSelector, candidates: Candidate[]): Promise<void> => {
    const matches = script
      ? await evaluate(sandbox, script, candidates)
      : candidates.map(({ obj }) => ({ object: obj, message: '' }));
    for (const match of matches) {
      selected.set(keyOf(match.object), match);
      selectedChars += JSON.stringify(match.object).length;
    }
    if (selectedChars > MAX_SELECTED_MIB * 2 ** 20) {
      throw new CleanerError(
        'too_many_objects',
        `The selectors match more than ${MAX_SELECTED_MIB} MiB of objects. Narrow them by namespace, label or script.`,
      );
    }
  };

  for (const selector of resourceSelectors) {
    const batch: Candidate[] = [];
    for await (const obj of listObjects(selector, source)) {
      scanned.add(keyOf(obj));
      if (selector.excludeDeleted && isBeingDeleted(obj)) continue;
      batch.push({ obj, events: selector.includeEvents ? await events.about(obj) : [] });
      if (batch.length === OBJECTS_PER_REQUEST) await judge(selector, batch.splice(0));
    }
    await judge(selector, batch);
  }

  const matches = [...selected.values()];
  return {
    matches: aggregatedSelection
      ? await aggregate(sandbox, aggregatedSelection, matches, { keepEdits: spec.action === 'Transform' })
      : matches,
    scanned: scanned.size,
  };
}

async function* listObjects(selector: ResourceSelector, source: ObjectSource): AsyncIterable<JsonObject> {
  const { group, version, kind } = selector;
  const labelSelector = labelSelectorOf(selector);
  for (const namespace of await namespacesOf(selector, source)) {
    yield* source.list({ group, version, kind }, { namespace, labelSelector });
  }
}

/** `namespace` adds to what `namespaceSelector` matches. Only a selector with neither looks everywhere (`undefined`). */
async function namespacesOf(selector: ResourceSelector, source: ObjectSource): Promise<Set<string | undefined>> {
  const { namespace, namespaceSelector: labelSelector } = selector;
  if (!labelSelector) return new Set([namespace || undefined]);
  const names = new Set(namespace ? [namespace] : []);
  for await (const found of source.list({ group: '', version: 'v1', kind: 'Namespace' }, { labelSelector })) {
    if (!isBeingDeleted(found)) names.add(refOf(found).name);
  }
  return names;
}

function labelSelectorOf({ labelFilters }: ResourceSelector): string | undefined {
  const terms = labelFilters?.map(({ key, operation, value }) => {
    const forms = {
      Equal: `${key}=${value ?? ''}`,
      Different: `${key}!=${value ?? ''}`,
      Has: key,
      DoesNotHave: `!${key}`,
    };
    return forms[operation];
  });
  return terms?.join(',') || undefined;
}
