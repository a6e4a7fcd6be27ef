import { InvalidArgumentError } from 'commander';
import { splitPair } from '../terminal/parsers.js';
import { UsageError } from '../errors.js';

type Fields = Record<string, unknown>;
type Setting = { path: string[]; value: unknown };

export interface CreateFlags {
  plan?: string;
  set?: Setting[];
  setJson?: Setting[];
  namespace?: string;
  tenant?: string;
  externalId?: string;
  label?: Record<string, string>;
  annotation?: Record<string, string>;
  policy?: string;
  protect?: boolean;
  expires?: string;
}

/** Never guesses a type: the version 1.30 would become the number 1.3. */
export function collectText(pair: string, earlier: Setting[] = []): Setting[] {
  const [path, value] = splitPair(pair);
  return [...earlier, { path: specPath(path), value }];
}

export function collectJson(pair: string, earlier: Setting[] = []): Setting[] {
  const [path, json] = splitPair(pair);
  return [...earlier, { path: specPath(path), value: parseJson(json) }];
}

/** The request with the flags that were given laid over it. */
export function withFlags(request: Fields, name: string | undefined, flags: CreateFlags): Fields {
  const { plan, namespace, tenant, externalId, policy, protect: deletionProtection, expires: expiresAt } = flags;
  const plain = { name, plan, namespace, tenant, externalId, policy, deletionProtection, expiresAt };
  const under = (parent: string[], values: object = {}): Setting[] =>
    Object.entries(values as Fields).map(([key, value]) => ({ path: [...parent, key], value }));
  return [
    ...under([], plain).filter(({ value }) => value !== undefined),
    ...under(['labels'], flags.label),
    ...under(['annotations'], flags.annotation),
    ...(flags.set ?? []),
    ...(flags.setJson ?? []),
  ].reduce((result, setting) => withSetting(result, setting), request);
}

function withSetting(target: Fields, { path, value }: Setting, depth = 0): Fields {
  const key = path[depth] ?? '';
  if (depth === path.length - 1) return { ...target, [key]: value };
  const inner = (Object.hasOwn(target, key) ? target[key] : null) ?? {};
  if (typeof inner !== 'object' || Array.isArray(inner)) {
    throw new UsageError(`Cannot set ${path.join('.')}, since ${key} is not an object. Set all of it with --set-json.`);
  }
  return { ...target, [key]: withSetting(inner as Fields, { path, value }, depth + 1) };
}

function specPath(text: string): string[] {
  if (!/^[A-Za-z][\w-]*(\.[A-Za-z][\w-]*)*$/.test(text)) {
    throw new InvalidArgumentError('The path is field names with dots between them. A list can only be set whole.');
  }
  return ['spec', ...text.replace(/^spec\./, '').split('.')];
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InvalidArgumentError(`The value is not JSON: ${(error as Error).message}`);
  }
}
