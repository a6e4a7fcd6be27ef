import { readdirSync, readFileSync } from 'node:fs';

export const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync('docs').flatMap((file) => (file.endsWith('.md') ? `docs/${file}` : [])),
];

const BLOCK = /^ *```(\w*)\n(.*?)^ *```$/gms;

export const read = (page: string) => readFileSync(page, 'utf8');

export const withoutBlocks = (text: string) => text.replace(BLOCK, '');

/** The code blocks of one language, in order. */
export function blocksOf(text: string, language = 'sh') {
  return [...text.matchAll(BLOCK)].filter((match) => match[1] === language).map((match) => match[2]!);
}

/** The text under each heading of the second level. */
export function sectionsOf(page: string): Record<string, string> {
  const [, ...sections] = read(page).split(/^## /m);
  return Object.fromEntries(sections.map((section) => [section.slice(0, section.indexOf('\n')), section]));
}

/** As GitHub makes them. */
export function anchorsOf(page: string) {
  return [...withoutBlocks(read(page)).matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
    title!
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}
