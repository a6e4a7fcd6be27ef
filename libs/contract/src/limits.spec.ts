import { readFileSync } from 'node:fs';
import { MAX_ANNOTATION_BYTES } from '@app/lifecycle';
import { LIMITS } from './limits.js';

const page = readFileSync(new URL('../../../docs/limits.md', import.meta.url), 'utf8');

/** The start of the row that states each limit. */
const ROWS: Record<keyof typeof LIMITS, string> = {
  bodyBytes: 'A body  ',
  nesting: 'Nesting',
  yamlTokens: 'Tokens in YAML',
  yamlAliasBytes: "What YAML's aliases add",
  bodyValues: 'Values in a body',
  bodyEntries: 'Entries of one list',
  errors: 'Faults that a 422 names',
  specEntries: 'Labels, annotations',
  specFields: 'Fields in the `spec`',
  specPathBytes: 'The paths of those fields',
  specBytes: 'The `spec` as JSON',
  pageItems: 'Items in a page',
  pageBytes: 'Bytes in a page',
  adoptionBytes: 'Shoots that one adoption takes',
  evidenceBytes: "A transition's evidence",
  previewBytes: "One cluster's changes",
  rolloutParallel: 'Clusters that one rollout',
  largeBytes: 'A body or a cluster',
  unreadBytes: 'Answers and events',
  eventStreams: 'Event streams',
};

function stated(start: string | undefined) {
  const row = page.split('\n').find((line) => line.startsWith(`| ${start}`));
  const [number = '', unit = ''] = row?.split('|')[2]?.trim().split(' ') ?? [];
  return Number(number.replaceAll(',', '')) * ({ KiB: 2 ** 10, MiB: 2 ** 20 }[unit] ?? 1);
}

it('states each limit in the docs as it is', () => {
  expect(Object.fromEntries(Object.keys(LIMITS).map((name) => [name, stated(ROWS[name])]))).toEqual(LIMITS);
  expect(stated('Annotations, keys')).toBe(MAX_ANNOTATION_BYTES);
});
