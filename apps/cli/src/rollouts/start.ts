import { type Schemas, unwrap } from '@app/client';
import { InvalidArgumentError } from 'commander';
import { connect } from '../api/connect.js';
import { type Filters, selectorOf, withFilterOptions } from '../clusters/filter-options.js';
import type { ChangeOptions } from '../clusters/outcome.js';
import { patchOf, type PatchOptions, withPatchOptions } from '../clusters/patch-options.js';
import { Refusal, UsageError } from '../errors.js';
import type { CliCommand } from '../terminal/command.js';
import { confirm, type Consent } from '../terminal/confirm.js';
import { show } from '../terminal/output.js';
import { Progress } from '../terminal/progress.js';
import { countOf, tell } from '../terminal/text.js';
import { describePreview, type Rollout } from './describe.js';
import { showRollout } from './follow.js';

type Preview = Schemas['RolloutPreview'];
type StartOptions = ChangeOptions &
  Consent &
  Filters &
  PatchOptions & {
    all?: boolean;
    toPlanRevision?: boolean;
    maxParallel?: number;
    maxFailures?: number;
    dryRun?: boolean;
  };

/** The garden judges each cluster of a preview, so a question shows only the first few, and a page is short. */
const PREVIEW_PAGE = 20;

function toCount(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export function registerStart(rollout: CliCommand): void {
  withPatchOptions(withFilterOptions(rollout.command('start')))
    .description('change the clusters that `list` shows with the same filters, a few at a time')
    .option('--all', 'select every live cluster; needed if there is no filter')
    .option('--to-plan-revision', "in place of a patch, bring each cluster to its plan's current revision")
    .option('--max-parallel <count>', 'the most clusters to change at once (default: 5)', toCount)
    .option('--max-failures <count>', 'halt once this many clusters have failed (default: 1)', toCount)
    .dryRunOption("show each cluster's changes, and change nothing")
    .yesOption()
    .waitOptions()
    .outputOption('wide')
    .examples(
      'shootkeeper rollout start --kubernetes-version 1.33 --set kubernetes.version=1.34.3 --wait',
      'shootkeeper rollout start --plan small --outdated --to-plan-revision --dry-run',
    )
    .action(start);
}

async function requestOf(options: StartOptions): Promise<Schemas['RolloutRequest']> {
  const { all, toPlanRevision, override, maxParallel, maxFailures } = options;
  const selector = selectorOf(options);
  if (!all && Object.values(selector).every((value) => value === undefined)) {
    throw new UsageError('Select clusters with a filter such as --plan or --label, or all of them with --all.');
  }
  const patch = await patchOf(options);
  if (!patch === !toPlanRevision) throw new UsageError('Give either a change, such as --set, or --to-plan-revision.');
  return { selector, patch, toPlanRevision, override, maxParallel, maxFailures };
}

async function start(options: StartOptions): Promise<void> {
  const request = await requestOf(options);
  const client = connect();
  const previewPage = async (cursor?: string): Promise<Preview> => {
    const params = { query: { limit: PREVIEW_PAGE, cursor } };
    return (await unwrap(client.POST('/v1/admin/rollouts', { params, body: { ...request, dryRun: true } }))) as Preview;
  };
  const preview = await previewPage();
  if (preview.selected === 0) {
    tell('No cluster matches the filters, so there is nothing to roll out.');
    return show(preview, options, () => '');
  }
  if (options.dryRun) return showWhole(preview, previewPage, options);

  await confirm(`${describePreview(preview)}\nStart the rollout?`, options);
  const rollout = (await unwrap(client.POST('/v1/admin/rollouts', { body: request }))) as Rollout;
  if (options.wait) tell(`Rollout ${rollout.id} has started. Ctrl-C does not stop it.`);
  await showRollout(client, rollout, options);
}

async function showWhole(
  preview: Preview,
  previewPage: (cursor: string) => Promise<Preview>,
  options: ChangeOptions,
): Promise<void> {
  const progress = new Progress();
  try {
    while (preview.next !== null) {
      progress.update(`The garden has judged ${preview.items.length} of ${preview.selected} clusters.`);
      const { items, next } = await previewPage(preview.next);
      preview.items.push(...items);
      preview.next = next;
    }
  } finally {
    progress.clear();
  }
  await show(preview, options, () => describePreview(preview));
  const failing = preview.items.filter(({ status }) => status === 'failed').length;
  if (failing > 0) throw new Refusal(`The change would fail on ${countOf(failing, 'cluster')}.`);
}
