import type { z } from 'zod';
import { excessOfBody } from './breadth.js';
import { formatPath } from './field-path.js';
import { LIMITS } from './limits.js';
import type { FieldError } from './problem.js';

const KINDS: Record<string, string> = {
  string: 'text',
  int: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  object: 'an object',
  record: 'an object',
  array: 'a list',
};

export type Validation<T> = { valid: true; value: T } | { valid: false; errors: FieldError[] };

/** Checks a value, and words each fault as a field and the rule that it breaks. */
export function validate<T extends z.ZodType>(schema: T, value: unknown): Validation<z.output<T>> {
  const excess = excessOfBody(value);
  if (excess) return { valid: false, errors: [{ path: formatPath(excess.path), message: excess.message }] };
  const result = schema.safeParse(value, { error: plainMessage });
  if (result.success) return { valid: true, value: result.data };
  return { valid: false, errors: fieldErrors(result.error.issues, []).slice(0, LIMITS.errors) };
}

/** The first few faults as one line. */
export function summarize(errors: readonly FieldError[]): string {
  const shown = errors.slice(0, 3).map(({ path, message }) => `${path || 'the body'}: ${message}`);
  const more = errors.length - shown.length;
  return [...shown, ...(more > 0 ? [`and ${more} more`] : [])].join('; ');
}

function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return wrongType(issue.expected, issue.input);
    case 'invalid_value':
      return `${issue.input === undefined ? 'is required, and ' : ''}must be ${choices(issue.values)}`;
    case 'too_small':
      if (issue.origin !== 'number' && issue.origin !== 'int' && issue.minimum === 1) return 'must not be empty';
      return `must ${bound(issue.inclusive === false ? 'more than' : 'at least', issue.minimum, issue.origin)}`;
    case 'too_big':
      return `must ${bound(issue.inclusive === false ? 'less than' : 'at most', issue.maximum, issue.origin)}`;
    case 'unrecognized_keys': {
      const known = Object.keys((issue.inst as z.ZodObject | undefined)?.shape ?? {});
      return known.length > 0 ? `is not a known field (known: ${known.join(', ')})` : 'is not a known field';
    }
    default:
      return undefined;
  }
}

function wrongType(expected: string, input: unknown): string {
  if (input === undefined) return 'is required';
  const rule = `must be ${KINDS[expected] ?? expected}`;
  if (input === null) return `${rule}, but is empty (null)`;
  if (expected === 'string' && typeof input !== 'object') return `${rule}, but was read as a ${typeof input}: quote it`;
  if (typeof input === 'string' && (expected === 'number' || expected === 'boolean')) return `${rule}, not text`;
  return rule;
}

function choices(values: readonly unknown[]): string {
  return `${values.length > 1 ? 'one of ' : ''}${values.map(String).join(', ')}`;
}

function bound(relation: string, limit: number | bigint, origin: string): string {
  if (origin === 'string') return `have ${relation} ${limit} characters`;
  return origin === 'array' ? `have ${relation} ${limit} items` : `be ${relation} ${limit}`;
}

function fieldErrors(issues: readonly z.core.$ZodIssue[], parent: PropertyKey[]): FieldError[] {
  return issues.slice(0, LIMITS.errors).flatMap((issue) => {
    const path = [...parent, ...issue.path];
    const { message } = issue;
    if (issue.code === 'unrecognized_keys') {
      return issue.keys.slice(0, LIMITS.errors).map((key) => ({ path: formatPath([...path, key]), message }));
    }
    if (issue.code === 'invalid_key') return fieldErrors(issue.issues, path);
    if (issue.code === 'invalid_union' && issue.errors.length > 0) return fieldErrors(closest(issue.errors), path);
    return [{ path: formatPath(path), message }];
  });
}

/** Of the forms that a value may take, the caller meant the one that knows the most of its fields. */
function closest(branches: z.core.$ZodIssue[][]): z.core.$ZodIssue[] {
  const unknownFields = (issues: z.core.$ZodIssue[]): number =>
    issues.flatMap((issue) => (issue.code === 'unrecognized_keys' && issue.path.length === 0 ? issue.keys : [])).length;
  return branches.reduce((best, branch) => (unknownFields(branch) < unknownFields(best) ? branch : best));
}
