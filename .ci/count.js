// Prints the closing line of a CI run from vitest's JSON report. A step that failed with no failing
// test (the build, the linter, the type checker) counts as a failure too.
import { readFileSync } from 'node:fs';

const [reportPath, failedSteps] = process.argv.slice(2);
const report = JSON.parse(readFileSync(reportPath, 'utf8') || '{}');
const { numPassedTests: passed = 0, numFailedTests = 0, numPendingTests: skipped = 0 } = report;
const failed = numFailedTests + Number(failedSteps) - (numFailedTests > 0 ? 1 : 0);

process.stdout.write(`${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ''}\n`);
process.exitCode = failed > 0 || passed === 0 ? 1 : 0;
