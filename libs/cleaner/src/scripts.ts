import { fieldOf, isObject, type Json, type JsonObject } from '@app/lifecycle';
import { CleanerError } from './cleaner-error.js';
import { type Sandbox, ScriptError, type ScriptRequest } from './lua/sandbox.js';
import { describe, keyOf, metadataOf, textOf } from './objects.js';

export interface Match {
  /** As it was listed. */
  object: JsonObject;
  message: string;
  /** As `aggregatedSelection` returned it, which is what `transform` gets. */
  edited?: JsonObject;
  transformed?: JsonObject;
}

export interface Candidate {
  obj: JsonObject;
  events: JsonObject[];
}

export const OBJECTS_PER_REQUEST = 100;
const MAX_MESSAGE_CHARS = 500;

/** What k8s-cleaner gives a script that has no metricSource or logSource. */
const UNUSED_GLOBALS = { metrics: {}, logs: '', logsByContainer: {}, logsPrevious: '', logsPreviousByContainer: {} };

function failure(script: string, object: JsonObject | undefined, cause: string): CleanerError {
  return new CleanerError(
    'script_failed',
    `The script ${script} failed${object ? ` on ${describe(object)}` : ''}: ${cause}`,
  );
}

async function run(sandbox: Sandbox, script: string, request: ScriptRequest): Promise<JsonObject[]> {
  try {
    return await sandbox.run(request);
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error;
    const object = request.calls[error.callIndex ?? -1]?.obj;
    throw failure(script, isObject(object) ? object : undefined, error.message);
  }
}

function messageOf(result: Json | undefined): string {
  return textOf(fieldOf(result, 'message')).slice(0, MAX_MESSAGE_CHARS);
}

/** The candidates that a selector's `evaluate` calls matching. */
export async function evaluate(sandbox: Sandbox, source: string, candidates: Candidate[]): Promise<Match[]> {
  if (candidates.length === 0) return [];
  const calls = candidates.map((candidate) => ({ ...UNUSED_GLOBALS, ...candidate }));
  const fields = ['matching', 'message'];
  const results = await run(sandbox, 'evaluate', { source, entry: 'evaluate', argument: 'obj', fields, calls });
  return candidates.flatMap(({ obj }, i) => {
    const matching = results[i]?.matching ?? false;
    // In Lua the text "false" and the number 0 are true, which is no ground to delete anything.
    if (typeof matching !== 'boolean') throw failure('evaluate', obj, 'matching must be true or false');
    return matching ? [{ object: obj, message: messageOf(results[i]) }] : [];
  });
}

/** The matches that `aggregatedSelection` keeps. It cannot add an object that the selectors did not select. */
export async function aggregate(
  sandbox: Sandbox,
  source: string,
  matches: Match[],
  { keepEdits }: { keepEdits: boolean },
): Promise<Match[]> {
  const script = 'aggregatedSelection';
  const calls = [{ resources: matches.map(({ object }) => object) }];
  const [result] = await run(sandbox, script, {
    source,
    entry: 'evaluate',
    argument: 'resources',
    fields: ['resources'],
    namesOnly: !keepEdits,
    calls,
  });
  const entries = asList(result?.resources);
  const expected = 'resources must be a list of { resource = object, message = text }';
  if (!entries) throw failure(script, undefined, expected);

  const selected = new Map(matches.map(({ object }) => [keyOf(object), object]));
  const kept = new Map<string, Match>();
  for (const entry of entries) {
    const edited = fieldOf(entry, 'resource');
    if (!isObject(edited)) throw failure(script, undefined, expected);
    const object = selected.get(keyOf(edited));
    if (!object) throw failure(script, undefined, `it returned ${describe(edited)}, which no selector selected`);
    kept.set(keyOf(object), { object, ...(keepEdits && { edited }), message: messageOf(entry) });
  }
  return [...kept.values()];
}

function asList(value: Json | undefined): Json[] | null {
  if (Array.isArray(value)) return value;
  return value === undefined || isEmptyTable(value) ? [] : null;
}

function isEmptyTable(value: Json): boolean {
  return isObject(value) && Object.keys(value).length === 0;
}

/** The same matches, each with what `transform` makes of it. */
export async function transform(sandbox: Sandbox, source: string, matches: Match[]): Promise<Match[]> {
  const transformed: Match[] = [];
  for (let start = 0; start < matches.length; start += OBJECTS_PER_REQUEST) {
    const batch = matches.slice(start, start + OBJECTS_PER_REQUEST);
    const calls = batch.map(({ object, edited }) => ({ obj: edited ?? object }));
    const fields = ['resource', 'message'];
    const results = await run(sandbox, 'transform', { source, entry: 'transform', argument: 'obj', fields, calls });
    for (const [i, { object, message }] of batch.entries()) {
      const resource = results[i]?.resource;
      if (!isObject(resource)) throw failure('transform', object, 'it must return { resource = obj }');
      if (keyOf(resource) !== keyOf(object)) {
        throw failure('transform', object, 'it may not change the group, kind, namespace or name');
      }
      transformed.push({ object, message: messageOf(results[i]) || message, transformed: boundTo(object, resource) });
    }
  }
  return transformed;
}

/** Whatever the script did, the update must fail if the object was changed or replaced since it was judged. */
function boundTo(original: JsonObject, resource: JsonObject): JsonObject {
  const result = withEmptyLists(resource, original) as JsonObject & { metadata: JsonObject };
  for (const field of ['uid', 'resourceVersion']) {
    const value = metadataOf(original, field);
    if (value !== undefined) result.metadata[field] = value;
  }
  return result;
}

/** A script's own `{}` could be a list or a map. It is a list where the original has one, as in `finalizers = {}`. */
function withEmptyLists(value: Json, original: Json | undefined): Json {
  if (Array.isArray(value)) {
    return value.map((item, i) => withEmptyLists(item, Array.isArray(original) ? original[i] : undefined));
  }
  if (!isObject(value)) return value;
  if (Array.isArray(original) && isEmptyTable(value)) return [];
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, withEmptyLists(item, fieldOf(original, key))]),
  );
}
