import { saying, shootOf } from '../testing/scenes.js';
import { graceMarks, READY, WEBHOOKS } from '../testing/situations.js';
import { effectiveGrace, graceExpressionFault } from './grace-expression.js';
import { graceAnnotations } from './grace.js';

const cluster = { labels: { tier: 'prod', hours: '3' }, plan: null, tenant: 'acme', origin: 'created' as const };
const loop = 'cluster.labels.exists(k, k == "a")';

describe('the effective grace period', () => {
  it.each([
    ['requested', 300, 300],
    ['requested', 0, 0],
    ['requested', 3_000_000, 2_592_000],
    ['requested', -5, 1],
    ['requested * 2', -5, 2],
    ['requested - 301', 300, 1],
    ['requested * 10000', 300, 2_592_000],
    ['null', 300, null],
    ['cluster.labels.tier == "prod" ? null : requested', 300, null],
    ['cluster.tenant == "other" ? null : requested', 300, 300],
    ['cluster.plan == null ? (cluster.origin == "adopted" ? null : 60) : requested', 300, 60],
    ['int(cluster.labels.hours) * 3600', 300, 10_800],
    ['cluster.labels.?team.orValue("") == "" ? 5 : 6', 300, 5],
  ])('of `%s` with %d requested is %s', (expression, requested, seconds) => {
    expect(graceExpressionFault(expression)).toBeNull();
    expect(effectiveGrace(expression, requested, cluster)).toEqual({ seconds });
  });

  it.each([
    ['cluster.labels.team == "a" ? 1 : 2', 'team'],
    ['requested / 0', 'zero'],
    ['dyn(cluster.tenant)', 'gave a string, not an int or null'],
    ['cluster.plan ? 1 : 2', 'cluster.plan did not give a bool'],
  ])('of `%s` opts out, and says why', (expression, cause) => {
    expect(graceExpressionFault(expression)).toBeNull();
    expect(effectiveGrace(expression, 300, cluster)).toEqual({ seconds: null, failure: saying(cause) });
  });
});

describe('a grace expression', () => {
  it.each([
    ['that is cut short', 'requested +', 'EOF'],
    ['with an unknown variable', 'asked', 'asked'],
    ['with an unknown field', 'cluster.owner == "a" ? 1 : 2', 'owner'],
    ['that gives text', '"60"', 'is a string, but must be an int (seconds) or null'],
    ['that gives a fraction', '1.5', 'is a double'],
    ['with a branch of the wrong type', 'requested > 1 ? null : true', 'true is a bool'],
    ['with a condition that is none', 'requested ? 1 : 2', 'must be a bool'],
    ['with a regular expression', 'cluster.tenant.matches("(a+)+b") ? 1 : 2', 'matches() is not allowed'],
    ['with a binding', 'cel.bind(a, 1, a)', 'bind() is not allowed'],
    ['with a loop behind a call', `[1].all(a, size([2].map(b, b)) > 0) ? 1 : 2`, 'map() may not be nested'],
    ['with a regular expression as a function', 'matches(cluster.tenant, "a") ? 1 : 2', 'matches() is not allowed'],
    ['with a join', 'size(["a"].join(""))', 'join() is not allowed'],
    ['with a loop in a loop', `cluster.labels.all(j, !${loop}) ? 1 : 2`, 'exists() may not be nested'],
    ['with a loop deep in a loop', 'size([1].map(a, size([2].filter(b, true))))', 'filter() may not be nested'],
    ['with another loop in a loop', '[1].exists_one(a, [2].all(b, true)) ? 1 : 2', 'all() may not be nested'],
    ['with five loops', `${Array(5).fill(loop).join(' || ')} ? 1 : 2`, 'at most 4 loops'],
    ['with five loops in a chain', `size([1]${'.map(a, a)'.repeat(5)})`, 'at most 4 loops'],
    ['that is too long', `size([${Array(400).fill(1)}])`, 'maxAstNodes'],
    ['that is too deep', `${'('.repeat(40)}1${')'.repeat(40)}`, 'maxDepth'],
  ])('%s is refused, in one line', (_name, expression, cause) => {
    expect(graceExpressionFault(expression)).toEqual(saying(cause));
    expect(graceExpressionFault(expression)).not.toContain('\n');
  });

  it('may have four loops', () => {
    expect(graceExpressionFault(`${Array(4).fill(loop).join(' || ')} ? 1 : size(string(requested))`)).toBeNull();
  });
});

describe("Gardener's cleanup annotations", () => {
  it.each([
    ['get a quarter of the grace period, in whole seconds', 7203, {}, graceMarks(7203, 1800)],
    ['get at least a minute', 100, {}, graceMarks(100, 60)],
    ['are not written after an opt-out', null, {}, {}],
    ['are written once', 7200, graceMarks(7200, 1800), {}],
    ['keep a shorter value', 7200, { ...graceMarks(7200, 1800), [WEBHOOKS]: '0' }, {}],
    ['replace a longer one', 7200, { ...graceMarks(7200, 1800), [WEBHOOKS]: '1801' }, { [WEBHOOKS]: '1800' }],
    [
      'replace a fraction, on which Gardener would fail',
      7200,
      { ...graceMarks(7200, 1800), [WEBHOOKS]: '1.5' },
      { [WEBHOOKS]: '1800' },
    ],
  ])('%s', (_name, seconds, annotations, expected) => {
    expect(graceAnnotations(shootOf(READY, { metadata: { annotations } }), seconds)).toEqual(expected);
  });
});
