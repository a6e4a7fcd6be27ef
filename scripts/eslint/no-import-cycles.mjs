// An ESLint rule: no folder imports one that imports it, and no file does.
// An import counts as an edge between two siblings: the entries of the deepest folder that holds both of its ends.
import { existsSync, globSync, readFileSync } from 'node:fs';
import { posix, relative } from 'node:path';
import ts from 'typescript';

const SOURCES = '{apps,libs}/*/src/**/*.{ts,tsx}';
const NOT_PRODUCT = /\.spec\.tsx?$|\/(testing|generated)\//;

function resolve(root, file, specifier) {
  const [, library, folder] = /^@app\/([^/]+)(.*)$/.exec(specifier) ?? [];
  if (library) return `libs/${library}/src${folder}/index.ts`;
  if (!specifier.startsWith('.')) return undefined;
  const stem = posix.join(posix.dirname(file), specifier).replace(/\.js$/, '');
  return [`${stem}.ts`, `${stem}.tsx`].find((path) => existsSync(posix.join(root, path)));
}

/** The import's two ends as siblings, or nothing if it leaves the product's code. */
function edgeOf(root, file, specifier) {
  const target = resolve(root, file, specifier);
  if (!target || target === file || NOT_PRODUCT.test(target)) return undefined;
  const ends = [file.split('/'), target.split('/')];
  const depth = ends[0].findIndex((name, index) => name !== ends[1][index]);
  return ends.map((names) => names.slice(0, depth + 1).join('/'));
}

function readGraph(root) {
  const edges = globSync(SOURCES, { cwd: root })
    .filter((file) => !NOT_PRODUCT.test(file))
    .flatMap((file) =>
      ts
        .preProcessFile(readFileSync(posix.join(root, file), 'utf8'))
        .importedFiles.map(({ fileName }) => edgeOf(root, file, fileName)),
    );
  return Map.groupBy(edges.filter(Boolean), ([from]) => from);
}

function shortestPath(graph, from, to) {
  const paths = new Map([[from, [from]]]);
  for (const [node, path] of paths) {
    if (node === to) return path;
    for (const [, next] of graph.get(node) ?? []) if (!paths.has(next)) paths.set(next, [...path, next]);
  }
}

const graphs = new Map();

export const noImportCycles = {
  meta: { type: 'problem', messages: { cycle: 'This import closes a cycle: {{cycle}}.' } },
  create(context) {
    const root = context.cwd;
    const file = relative(root, context.filename);
    if (NOT_PRODUCT.test(file)) return {};
    if (!graphs.has(root)) graphs.set(root, readGraph(root));

    function check({ source }) {
      const [from, to] = (typeof source?.value === 'string' && edgeOf(root, file, source.value)) || [];
      const back = from && shortestPath(graphs.get(root), to, from);
      if (back) context.report({ node: source, messageId: 'cycle', data: { cycle: [from, ...back].join(' → ') } });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};
