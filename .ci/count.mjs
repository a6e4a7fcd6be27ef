// Prints the totals of Jest's JSON reports: node .ci/count.mjs FAILED_CHECKS REPORT...
// A test file that could not run, and each failed check other than a test, count as one failure.
import { readFileSync } from 'node:fs';

const [failedChecks, ...files] = process.argv.slice(2);
const reports = files.map((file) => JSON.parse(readFileSync(file, 'utf8')));
const sum = (count) => reports.reduce((total, report) => total + count(report), 0);

const passed = sum((report) => report.numPassedTests);
const failed = sum((report) => (report.success ? 0 : report.numFailedTests + report.numRuntimeErrorTestSuites || 1));
console.log(`${passed} passed, ${failed + Number(failedChecks)} failed`);
