import { type ASTNode, Environment, serialize } from '@marcbachmann/cel-js';
import type { Cluster } from '../model/cluster.js';

export const MAX_GRACE_SECONDS = 30 * 24 * 3600;
const MAX_LOOPS = 4;
const LOOPS = ['all', 'exists', 'exists_one', 'filter', 'map'];
/** `matches` runs a backtracking regular expression, and the others can double a value with every use. */
const UNBOUNDED = ['matches', 'bind', 'join'];

const environment = new Environment({ enableOptionalTypes: true, limits: { maxAstNodes: 300, maxDepth: 30 } })
  .registerVariable('requested', 'int')
  .registerVariable({
    name: 'cluster',
    schema: { labels: 'map<string, string>', plan: 'dyn', tenant: 'string', origin: 'string' },
  });

export type GraceSubject = Pick<Cluster, 'labels' | 'plan' | 'tenant' | 'origin'>;
type Program = (variables: { requested: bigint; cluster: GraceSubject }) => unknown;

function nodesIn(value: unknown): ASTNode[] {
  if (Array.isArray(value)) return value.flatMap(nodesIn);
  return typeof value === 'object' && value !== null && 'op' in value ? [value as ASTNode] : [];
}

/** Evaluation cannot be interrupted, so only expressions whose cost is linear in the labels are let in. */
function countLoops(node: ASTNode, insideLoop = false): number {
  if (node.op !== 'call' && node.op !== 'rcall') {
    return nodesIn(node.args).reduce((sum, child) => sum + countLoops(child, insideLoop), 0);
  }
  const name = node.args[0];
  if (UNBOUNDED.includes(name)) {
    throw new Error(`${name}() is not allowed, since its cost has no bound; use startsWith, endsWith or contains`);
  }
  const isLoop = LOOPS.includes(name);
  if (isLoop && insideLoop) throw new Error(`${name}() may not be nested in another loop`);
  const inReceiver = node.op === 'rcall' ? countLoops(node.args[1], insideLoop) : 0;
  const inArguments = nodesIn(node.args.at(-1)).map((child) => countLoops(child, insideLoop || isLoop));
  return inArguments.reduce((sum, count) => sum + count, inReceiver + Number(isLoop));
}

function compileTyped(node: ASTNode, types: string[], expected: string): Program {
  const source = serialize(node);
  const { valid, type = 'dyn', error } = environment.check(source);
  if (!valid) throw error ?? new Error(`${source} is not valid`);
  if (type !== 'dyn' && !types.includes(type)) throw new Error(`${source} is a ${type}, but must be ${expected}`);
  return environment.parse(source);
}

/** CEL wants one type in both branches of `?:`, which rules out `cond ? null : requested`, so each is checked alone. */
function compileBranches(node: ASTNode): Program {
  if (node.op !== '?:') return compileTyped(node, ['int', 'null'], 'an int (seconds) or null');
  const condition = compileTyped(node.args[0], ['bool'], 'a bool');
  const [whenTrue, whenFalse] = [compileBranches(node.args[1]), compileBranches(node.args[2])];
  return (variables) => {
    const holds = condition(variables);
    if (typeof holds !== 'boolean') throw new Error(`${serialize(node.args[0])} did not give a bool`);
    return (holds ? whenTrue : whenFalse)(variables);
  };
}

function compile(expression: string): Program {
  const { ast } = environment.parse(expression);
  if (countLoops(ast) > MAX_LOOPS) throw new Error(`it may have at most ${MAX_LOOPS} loops`);
  return compileBranches(ast);
}

function causeOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split('\n')[0] ?? '';
}

/** Why the expression cannot be stored, or null if it can. */
export function graceExpressionFault(expression: string): string | null {
  try {
    compile(expression);
    return null;
  } catch (error) {
    return causeOf(error);
  }
}

/** A negative grace period counts as 1, as it does in Kubernetes. */
function nonNegative(seconds: number): number {
  return seconds < 0 ? 1 : seconds;
}

/** The effective grace period. An expression that fails opts out, which is the side on which nothing is forced. */
export function effectiveGrace(
  expression: string,
  requested: number,
  { labels, plan, tenant, origin }: GraceSubject,
): { seconds: number | null; failure?: string } {
  // The default needs no parser.
  if (expression === 'requested') return { seconds: Math.min(nonNegative(requested), MAX_GRACE_SECONDS) };
  try {
    const variables = { requested: BigInt(nonNegative(requested)), cluster: { labels, plan, tenant, origin } };
    const result = compile(expression)(variables);
    if (result === null) return { seconds: null };
    if (typeof result !== 'bigint') throw new Error(`it gave a ${typeof result}, not an int or null`);
    return { seconds: Math.min(nonNegative(Number(result)), MAX_GRACE_SECONDS) };
  } catch (error) {
    return { seconds: null, failure: causeOf(error) };
  }
}
