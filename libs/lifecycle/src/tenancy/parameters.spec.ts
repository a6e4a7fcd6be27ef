import { aPlan, aPool, aSpec, NODES, SIZE } from '../testing/plans.js';
import {
  boundFaults,
  chosenParameters,
  parameterFaults,
  parametersOf,
  specWithParameters,
  valueFault,
} from './parameters.js';

const plan = aPlan({ parameters: { nodes: { path: NODES, minimum: 3, maximum: 5 }, size: { path: SIZE } } });
const withNodes = (maximum) => aSpec({}, [aPool({ maximum })]);

it.each([
  [{ path: NODES, minimum: 3, maximum: 5 }, 2, 'must be at least 3'],
  [{ path: NODES, minimum: 3, maximum: 5 }, 3, null],
  [{ path: NODES, minimum: 3, maximum: 5 }, 5, null],
  [{ path: NODES, minimum: 3 }, 2, 'must be at least 3'],
  [{ path: NODES, maximum: 5 }, 6, 'must be at most 5'],
  [{ path: NODES, minimum: 3 }, 3.5, expect.stringContaining('must be')],
  [{ path: SIZE }, 'large', null],
  [{ path: SIZE }, 1, expect.stringContaining('must be')],
  [{ path: 'unknown' }, 'any', null],
  [{ path: 'unknown', minimum: 1 }, 'any', expect.stringContaining('number')],
  [{ path: SIZE, enum: ['a', 'b'] }, 'b', null],
  [{ path: SIZE, enum: ['a', 'b'] }, 'c', 'must be one of: "a", "b"'],
])('judges the parameter %j with the value %j', (parameter, value, fault) => {
  expect(valueFault(parametersOf({ parameters: { p: parameter } })[0], value)).toEqual(fault);
});

it.each([
  ['no plan', null, aSpec(), 'nodes', 'needs a plan, and the cluster has none'],
  ['an unknown name', plan, aSpec(), 'other', 'is no parameter of the plan small, which has: nodes, size'],
  ['a plan without any', aPlan(), aSpec(), 'nodes', 'is no parameter of the plan small, which has: none'],
  [
    'a missing pool',
    plan,
    aSpec({}, []),
    'nodes',
    'cannot be set, because the cluster has no spec.provider.workers[pool]',
  ],
])('refuses a parameter for %s', (_case, given, spec, name, message) => {
  expect(parameterFaults(given, spec, { [name]: 3 })).toEqual([{ path: `parameters.${name}`, message }]);
});

it("sets the given parameters, and returns one to the plan's value for null", () => {
  expect(parameterFaults(plan, aSpec(), { nodes: 4 })).toEqual([]);
  expect(specWithParameters(plan, aSpec(), { nodes: 4 })).toEqual(withNodes(4));
  expect(specWithParameters(plan, withNodes(4), { nodes: null })).toEqual(aSpec());
  expect(specWithParameters(plan, withNodes(4), {})).toEqual(withNodes(4));
  expect(specWithParameters(plan, aSpec({}, []), { nodes: 4 })).toEqual(aSpec({}, []));
});

it.each([
  [2, 4, []],
  [9, 9, []],
  [4, 2, []],
  [4, 9, [{ path: 'parameters.nodes', message: `must be at most 5 (spec.${NODES})` }]],
])("judges only a new value that is not the plan's: from %d to %d", (before, after, faults) => {
  expect(boundFaults(plan, withNodes(before), withNodes(after))).toEqual(faults);
});

it.each([
  ['named with the value that it has', {}, { nodes: 2 }, aSpec(), { nodes: 2 }],
  ['changed through the spec', {}, {}, withNodes(4), { nodes: 4 }],
  ['left alone', { size: 'small' }, {}, aSpec(), { size: 'small' }],
  ['given as null', { nodes: 2 }, { nodes: null }, aSpec(), {}],
  ['removed with its pool', { nodes: 2 }, {}, aSpec({}, []), {}],
  ['replaced by an object', { nodes: 2 }, {}, withNodes({}), {}],
])("tells whether a parameter is the caller's own when it is %s", (_case, chosen, values, after, result) => {
  expect(chosenParameters(plan, chosen, { values, before: aSpec(), after })).toStrictEqual(result);
});
