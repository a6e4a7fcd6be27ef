// Stryker's threshold is for the whole. In the force rule, not one mutant may be left.
import { readFileSync } from 'node:fs';

const FORCE_RULE = ['force', 'force-checks', 'force-plan', 'listed-errors', 'approvals'].map(
  (name) => `libs/lifecycle/src/deletion/${name}.ts`,
);
const { files } = JSON.parse(readFileSync('reports/mutation/mutation.json', 'utf8'));

const mutants = FORCE_RULE.flatMap((file) => files[file].mutants.map((mutant) => ({ file, ...mutant })));
const left = mutants.filter(({ status }) => status !== 'Killed');
for (const { file, location, status, replacement } of left) {
  console.error(`${file}:${location.start.line}:${location.start.column} ${status}: ${replacement}`);
}
console.log(`The force rule: ${mutants.length - left.length} of ${mutants.length} mutants killed.`);
process.exitCode = left.length > 0 ? 1 : 0;
