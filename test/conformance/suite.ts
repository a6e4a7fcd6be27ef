import { randomBytes } from 'node:crypto';
import { Garden } from '@app/gardener';
import { runChecks, type Check, type Context, type Result } from './check.js';
import { POWER, WRITING } from './checks/changing.js';
import { CREATING } from './checks/creating.js';
import { DELETING } from './checks/deleting.js';
import { DRY_RUNS } from './checks/dry-runs.js';
import { ENTERING } from './checks/entering.js';
import { FORCING } from './checks/forcing.js';
import { READING } from './checks/reading.js';
import { startDeletion, waitUntilGone } from './clean-up.js';
import { needsApprover } from './dual-approval.js';
import type { Options, Target } from './options.js';
import { OwnShoot, RUN_LABEL, type Site } from './own-shoot.js';
import { describeTemplate, readTemplate, type Template } from './template.js';

export interface Terminal {
  print(line: string): void;
  /** Rejects unless the user agrees. */
  confirm(): Promise<unknown>;
  /** Gives a signal that the user's next interruption aborts. */
  nextInterruption(): AbortSignal;
}

const LIFE = [...CREATING, ...WRITING, ...ENTERING, ...POWER, ...DELETING];
const MARKS = { passed: 'ok     ', failed: 'FAILED ', skipped: 'skipped' };

/** One run of the checks against one garden. Whatever happens, it ends by deleting the Shoots that it made. */
export class Suite {
  readonly results: Result[] = [];
  private readonly site: Site;
  private readonly healthy: OwnShoot;
  private readonly failing: OwnShoot;

  constructor(
    private readonly target: Target,
    private readonly options: Pick<Options, 'dryRun' | 'waitMs' | 'cleanUp'>,
    private readonly terminal: Terminal,
  ) {
    const connect = (kubeconfigPath: string) => Garden.connect({ kubeconfigPath, qps: 0, timeoutMs: 60_000 });
    this.site = {
      garden: connect(target.kubeconfig),
      approver: target.approverKubeconfig ? connect(target.approverKubeconfig) : undefined,
      namespace: target.namespace,
      runId: options.cleanUp ?? randomBytes(3).toString('hex'),
      waitMs: options.waitMs,
    };
    this.healthy = new OwnShoot(this.site, 1);
    this.failing = new OwnShoot(this.site, 2);
  }

  async run(): Promise<void> {
    try {
      await (this.options.cleanUp ? this.cleanUp() : this.check(this.terminal.nextInterruption()));
    } finally {
      this.site.garden.close();
      this.site.approver?.close();
    }
  }

  private async check(signal: AbortSignal) {
    const { site, target } = this;
    const contextOf = (shoot: OwnShoot, template: Template): Context => ({
      ...site,
      shoot,
      template,
      signal,
      needsApprover: false,
    });
    const life = contextOf(this.healthy, await readTemplate(target.template!));
    const force = target.failingTemplate
      ? contextOf(this.failing, await readTemplate(target.failingTemplate))
      : undefined;

    await this.runGroup('Checks that create nothing', [...READING, ...DRY_RUNS], life);
    const obstacle = this.obstacle(signal);
    if (obstacle) return this.runGroup('Checks that create Shoots', [...LIFE, ...FORCING], obstacle);
    for (const context of force ? [life, force] : [life]) {
      context.needsApprover = await needsApprover(site, context.shoot.manifest(context.template));
    }
    this.announce(life, force);
    await this.terminal.confirm();
    try {
      await this.runGroup(`The life of ${this.healthy.ref.name}`, LIFE, life);
      await this.runGroup('Force', FORCING, force ?? 'It needs --failing-template.');
    } finally {
      await this.cleanUp();
    }
  }

  private obstacle(signal: AbortSignal): string | undefined {
    if (this.options.dryRun) return 'This is a dry run.';
    if (signal.aborted) return 'The run was interrupted.';
    const needed = [...READING, ...DRY_RUNS].filter(({ isNeeded }) => isNeeded).map(({ name }) => name);
    const isBlocked = this.results.some(({ name, status }) => status === 'failed' && needed.includes(name));
    return isBlocked ? 'A check that it builds on failed.' : undefined;
  }

  private announce(life: Context, force?: Context) {
    const { namespace, runId } = this.site;
    const describe = ({ shoot, template }: Context) => `  ${shoot.ref.name}: ${describeTemplate(template)}.`;
    const lines = [
      `\nThe run ${runId} will create these Shoots in ${namespace}, with the label ${RUN_LABEL}=${runId}:`,
      `${describe(life)} It is reconciled, hibernated, woken and deleted.`,
      force && `${describe(force)} It is deleted BY FORCE, which leaks its cloud resources.`,
      life.needsApprover &&
        'The project asks for dual approval, so each deletion by shootkeeper will wait for a person.',
      'The suite changes no other Shoot. It deletes its own at the end, and also if you interrupt it.',
    ];
    this.terminal.print(lines.filter(Boolean).join('\n'));
  }

  private async runGroup(title: string, checks: Check[], context: Context | string) {
    this.terminal.print(`\n${title}`);
    await runChecks(checks, context, (result) => this.record(result));
  }

  private record(result: Result) {
    const detail = result.detail?.trim().replace(/^/gm, ' '.repeat(12));
    const isRepeated = result.status === 'skipped' && result.detail === this.results.at(-1)?.detail;
    this.results.push(result);
    this.terminal.print(`  ${MARKS[result.status]} ${result.name}${detail && !isRepeated ? `\n${detail}` : ''}`);
  }

  private async cleanUp() {
    const { runId, waitMs, namespace } = this.site;
    const problems: string[] = [];
    const noteProblemOf = (shoot: OwnShoot) => (error: Error) => {
      const cause =
        error.name === 'AbortError' ? 'Its deletion has begun, and the wait was interrupted.' : error.message;
      problems.push(`The Shoot ${namespace}/${shoot.ref.name} may still exist. ${cause}`);
    };
    this.terminal.print('\nCleaning up');
    const deleting: OwnShoot[] = [];
    for (const shoot of [this.healthy, this.failing]) {
      if (await startDeletion(shoot).catch(noteProblemOf(shoot))) deleting.push(shoot);
    }
    const signal = this.terminal.nextInterruption();
    for (const { ref } of deleting)
      this.terminal.print(`  Gardener is deleting ${ref.name}. Interrupt to stop waiting.`);
    await Promise.all(
      deleting.map((shoot) => waitUntilGone(shoot, shoot === this.failing, waitMs, signal).catch(noteProblemOf(shoot))),
    );
    const name = 'No Shoot of this run is left';
    const detail = [...problems, `To try again, run the suite with --namespace ${namespace} --clean-up ${runId}.`].join(
      '\n',
    );
    this.record(problems.length > 0 ? { name, status: 'failed', detail } : { name, status: 'passed' });
  }
}
