import { type Schemas, unwrap } from '@app/client';
import { connect } from '../api/connect.js';
import { wholeList } from '../api/lists.js';
import type { ChangeOptions } from '../clusters/outcome.js';
import type { CliCommand } from '../terminal/command.js';
import { confirm, type Consent } from '../terminal/confirm.js';
import { collect } from '../terminal/parsers.js';
import { type Output, show, showList } from '../terminal/output.js';
import { ROLLOUT_COLUMNS, describeStatus } from './describe.js';
import { readRollout, showRollout } from './follow.js';
import { registerStart } from './start.js';

const ID = '0b9f6c1e-5a52-4c1d-9d57-3f0e8a7b2c44';
const ORDERS = {
  pause: 'change no more clusters until the rollout is resumed',
  resume: 'go on with a paused or halted rollout',
  cancel: 'skip the clusters that are still waiting; nothing is undone',
} as const;

export function registerRollouts(program: CliCommand): void {
  const rollout = program
    .command('rollout')
    .description('change many clusters, a few at a time')
    .examples('shootkeeper rollout start --outdated --to-plan-revision --wait');
  registerStart(rollout);

  rollout
    .command('list')
    .description('list rollouts, newest first')
    .option('--status <statuses>', 'any of running, paused, halted, done and cancelled, with commas between', collect)
    .outputOption()
    .examples('shootkeeper rollout list --status running,halted')
    .action(list);

  rollout
    .command('show')
    .description('show a rollout and the clusters that run, wait, failed or were skipped; -o wide shows all')
    .argument('<id>', "the rollout's id")
    .waitOptions()
    .outputOption('wide')
    .examples(`shootkeeper rollout show ${ID} --wait`)
    .action(async (id: string, options: ChangeOptions) => {
      const client = connect();
      await showRollout(client, await readRollout(client, id), options);
    });

  for (const order of ['pause', 'resume', 'cancel'] as const) {
    const command = rollout.command(order).description(ORDERS[order]).argument('<id>', "the rollout's id");
    if (order === 'resume') command.waitOptions();
    if (order === 'cancel') command.yesOption();
    command
      .outputOption()
      .examples(`shootkeeper rollout ${order} ${ID}`)
      .action((id: string, options: ChangeOptions & Consent) => give(order, id, options));
  }
}

async function list({ status, output }: Output & { status?: Schemas['RolloutStatus'][] }): Promise<void> {
  const rollouts = await wholeList(connect(), '/v1/admin/rollouts', { query: { status } });
  await showList(rollouts, { output }, ROLLOUT_COLUMNS, 'No rollouts found.');
}

async function give(order: keyof typeof ORDERS, id: string, options: ChangeOptions & Consent): Promise<void> {
  const client = connect();
  if (order === 'cancel') {
    await confirm(
      `${describeStatus(await readRollout(client, id))}\nCancel it? It cannot be resumed afterwards.`,
      options,
    );
  }
  const rollout = await unwrap(client.POST(`/v1/admin/rollouts/{id}/${order}`, { params: { path: { id } } }));
  await (options.wait ? showRollout(client, rollout, options) : show(rollout, options, () => describeStatus(rollout)));
}
