import { parseLabelSelector } from './label-selector.js';

it.each([
  ['', true],
  ['env=dev', true],
  ['env == dev, a.io/n > 2', true],
  ['env=dev,a.io/n<3', false],
  ['env!=dev', false],
  ['team!=a', true],
  ['env in (test, dev),!keep', true],
  ['env notin (test,dev)', false],
  ['team=', false],
  ['constructor', false],
])('%j gives %s', (selector, expected) => {
  expect(parseLabelSelector(selector)({ env: 'dev', 'a.io/n': '3' })).toBe(expected);
});

it.each(['env=dev,', ',env', 'env in (a', 'env: dev', 'n>x', 'a=b=c'])('refuses %j', (selector) => {
  expect(() => parseLabelSelector(selector)).toThrow('is not a label requirement');
});
