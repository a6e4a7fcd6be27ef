import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

// In a process of its own, since Jest's sandbox makes the same histories take several times as long.
const command = ['--import', './scripts/typescript.mjs', 'scripts/simulate.mjs', '--histories', '5000', '--seed', '1'];
let report: string;

beforeAll(async () => {
  report = (await promisify(execFile)(process.execPath, command)).stdout;
}, 600_000);

it('keeps every promise in 5,000 histories', () => {
  expect(report).toContain('No promise was broken in 5000 histories');
});

it.each([
  'listed_error_persisted',
  'forced after a last retry',
  'second last retry',
  'forced while Gardener retries',
  'forced_by_admin',
  'forced_outside',
  'force_withdrawn',
  'force: crash before sending',
  'force: reply lost',
  'late force: conflict',
  'late delete: done',
  'late delete: conflict',
  'late_create',
  'restore_requested',
  'retention_over',
  'woken_during_retention',
  'grace_shortened',
  'expired',
  'deleted_outside',
  'released',
  'name_taken',
  'budget of forces spent',
  'budget of deletions spent',
  'refused: too_late',
  'refused: not_restorable',
  'attention foreign_finalizer',
  'attention force_failed',
  'attention garden_refused',
  'attention on_hold',
  'attention paused',
  'attention hibernation_failed',
  'attention no_listed_error',
  'attention force_disabled',
  'attention approval_needed',
  'attention deletion_failing',
  'attention overdue',
  'attention no_progress',
  'attention operation_failed',
  'attention expiry_blocked',
  'grace_annotations_skipped',
  'forced by two people',
  'approval_lapsed',
  'expiry_approaching',
  'purge_approaching',
])('reaches %s', (turn) => {
  expect(report).toMatch(new RegExp(`^ +\\d+ ${turn}$`, 'm'));
});
