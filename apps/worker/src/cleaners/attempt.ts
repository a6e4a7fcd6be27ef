import {
  act,
  CleanerError,
  noEffects,
  type ObjectSource,
  type Occurrences,
  type Plan,
  planRun,
  refOf,
  Sandbox,
} from '@app/cleaner';
import { type ClusterConnection, type Garden, GardenError } from '@app/gardener';
import { graceEndOf, isApiServerAsleep, wantsHibernation } from '@app/lifecycle';
import type { LeasedRun, Progress, Situation, StoredCleaner } from '@app/store';
import { describeError, log } from '@app/telemetry';
import { progressOf } from './report.js';
import { fail, Interruption, type Verdict } from './verdict.js';

/** How long the requests under way get to be answered, and so recorded, once an attempt is interrupted. */
const WIND_DOWN_MS = 2000;

/** One worker's visit to a cluster for a run. */
export class CleanerAttempt {
  /** Set once every script has run. */
  plan?: Plan;
  private readonly effects = noEffects();
  private readonly stopping = new AbortController();
  private readonly visit = new AbortController();
  private readonly sandbox: Sandbox;
  private observed: { situation: Situation; at: number };

  constructor(
    private readonly garden: Garden,
    private readonly run: LeasedRun,
    private readonly cleaner: StoredCleaner,
    situation: Situation,
  ) {
    this.observed = { situation, at: performance.now() };
    this.sandbox = new Sandbox({ now: new Date(situation.moment.now), signal: this.stopping.signal });
  }

  get progress(): Progress {
    return progressOf(this.run, this.plan, this.effects, this.sandbox.output);
  }

  observe(situation: Situation): void {
    this.observed = { situation, at: performance.now() };
  }

  /** No further write is sent, and `carryOut` ends with this verdict. */
  interrupt(verdict: Verdict): void {
    this.stopping.abort(new Interruption(verdict));
    setTimeout(() => this.visit.abort(), WIND_DOWN_MS).unref();
  }

  /** Gives `go` if all went well. `beforeWriting` is awaited between the last script and the first write. */
  async carryOut(occurrences: Occurrences, beforeWriting: () => Promise<void>): Promise<Verdict> {
    const { signal } = this.stopping;
    const { spec } = this.cleaner.manifest;
    try {
      await this.checkShoot();
      const { cluster } = this.observed.situation;
      const connection = await this.garden.enterCluster(cluster, { access: 'admin', signal: this.visit.signal });
      this.plan = await planRun(spec, keptToNamespace(connection), this.sandbox, occurrences);
      if (this.plan.refusal) return fail('blast_radius_exceeded', this.plan.refusal);
      if (this.run.dryRun || spec.action === 'Scan' || this.plan.due.length === 0) return { action: 'go' };

      // The kubeconfig was asked for by name. The same uid before and after shows whose it is.
      await this.checkShoot();
      await beforeWriting();
      await act(spec, this.plan.due, connection, { signal, effects: this.effects, graceLeft: () => this.graceLeft() });
      signal.throwIfAborted();
      const { failed } = this.effects;
      if (!failed[0]) return { action: 'go' };
      return fail('action_failed', `${failed.length} of ${this.plan.due.length} objects failed. ${failed[0].error}`);
    } catch (error) {
      return verdictAfter(signal.aborted ? signal.reason : error);
    } finally {
      this.visit.abort();
      await this.sandbox.close();
    }
  }

  private async checkShoot(): Promise<void> {
    const { cluster } = this.observed.situation;
    const shoot = await this.garden.getShoot(cluster, { signal: this.visit.signal });
    if (!shoot || shoot.metadata.uid !== cluster.shoot?.metadata.uid) {
      throw new Interruption(fail('cluster_gone', "The cluster's Shoot is gone, or another Shoot has taken its name."));
    }
    const isScheduled = this.run.trigger === 'schedule';
    if (isApiServerAsleep(shoot) || (isScheduled && wantsHibernation(shoot))) {
      const message = 'The cluster is hibernated, so its API server is down.';
      throw new Interruption({ action: 'fail', code: 'cluster_hibernated', message, unwanted: isScheduled });
    }
  }

  private graceLeft(): number | null {
    const { situation, at } = this.observed;
    const end = situation.cluster.deletion && graceEndOf(situation.cluster.deletion);
    return end ? (Date.parse(end) - Date.parse(situation.moment.now) - (performance.now() - at)) / 1000 : null;
  }
}

/** A list ignores the namespace for a kind that has none, and a rule meant for one namespace must not take them all. */
function keptToNamespace(connection: ClusterConnection): ObjectSource {
  return {
    async *list(kind, options) {
      for await (const object of connection.list(kind, options)) {
        if (!options.namespace || refOf(object).namespace === options.namespace) yield object;
      }
    },
  };
}

function verdictAfter(error: unknown): Verdict {
  if (error instanceof Interruption) return error.verdict;
  if (error instanceof CleanerError) return fail(error.code, describeError(error));
  if (error instanceof GardenError) {
    return fail(error.kind === 'unavailable' ? 'cluster_unreachable' : 'refused', describeError(error));
  }
  log.error({ error }, 'A Cleaner run failed unexpectedly');
  return fail('internal', describeError(error));
}
