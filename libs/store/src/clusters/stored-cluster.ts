// The only code that knows the form of a cluster's JSON columns. Processes of release 0.1.0 read and write the same rows
// during an upgrade, so the columns keep that release's flat fields, and those fields are the truth. A field that 0.1.0
// does not know may be missing, or older than the fields beside it.
import {
  adviceOf,
  type Attention,
  type Cluster,
  type Deletion,
  type Force,
  type ForceCommit,
  forcedAtOf,
  type ForceRequest,
  isClosed,
  noWork,
  type Phase,
  type Retry,
  type SentRetry,
  startOf,
  type State,
  type Time,
  type Work,
} from '@app/lifecycle';

type StoredDeletion = Omit<Deletion, 'phase' | 'retry' | 'force' | 'inventory'> & {
  startedAt: Time | null;
  forcedAt: Time | null;
  hold: boolean;
  stockTaken: Deletion['inventory'];
  gaveUpAt: Time | null;
  retrySent: SentRetry | null;
  forceRequest: ForceRequest | null;
  forceCommit: ForceCommit | null;
};
type StoredWork = Omit<Work, 'failures'> & { troubles: Work['failures']; keptHold?: boolean };
type StoredAttention = Pick<Attention, 'reason' | 'since'> & Partial<Attention> & { advice: string };

export interface StoredDocuments {
  deletion: StoredDeletion | null;
  attention: StoredAttention | null;
  work: StoredWork;
}
type Documents = Pick<Cluster, 'deletion' | 'attention' | 'work' | 'hold'>;

/** What a deletion that 0.1.0 began has in place of the fields that it does not know. */
const DELETION_DEFAULTS = { skipsGraceAnnotations: false, approvals: [], sinceRetry: null } satisfies Partial<Deletion>;

export function fromStored<Row extends StoredDocuments & { state: State }>(
  row: Row,
): Omit<Row, keyof Documents> & Documents {
  const { troubles, keptHold = false, ...work } = row.work;
  return {
    ...row,
    deletion: row.deletion && deletionOf(row.deletion, row.state),
    attention: row.attention && attentionOf(row.attention),
    work: { ...noWork(), ...work, failures: troubles },
    hold: !isClosed(row) && (row.deletion?.hold ?? keptHold),
  };
}

export function toStored({ deletion, attention, work: { failures, ...work }, hold }: Documents): StoredDocuments {
  return {
    deletion: deletion && storedDeletion(deletion, hold),
    attention: attention && { ...attention, advice: adviceOf(attention) },
    work: { ...work, troubles: failures, ...(hold && !deletion && { keptHold: true }) },
  };
}

function attentionOf({ advice, ...attention }: StoredAttention): Attention {
  return { summary: advice, report: null, actions: [], ...attention };
}

function deletionOf(stored: StoredDeletion, state: State): Deletion {
  const {
    startedAt,
    forcedAt,
    hold: _hold,
    stockTaken,
    gaveUpAt,
    retrySent,
    forceRequest,
    forceCommit,
    ...rest
  } = stored;
  return {
    ...DELETION_DEFAULTS,
    ...rest,
    inventory: stockTaken,
    phase: phaseOf(state, startedAt, forcedAt),
    retry: retryOf(gaveUpAt, retrySent),
    force: forceOf(forceRequest ?? undefined, forceCommit),
  };
}

function phaseOf(state: State, startedAt: Time | null, forcedAt: Time | null): Phase {
  if (startedAt) return forcedAt ? { kind: 'forced', startedAt, forcedAt } : { kind: 'graceful', startedAt };
  return { kind: state === 'retiring' || state === 'retained' ? state : 'unsent' };
}

function retryOf(gaveUpAt: Time | null, sent: SentRetry | null): Retry {
  if (sent) return { kind: 'sent', gaveUpAt, sent };
  return gaveUpAt ? { kind: 'waiting', gaveUpAt } : { kind: 'none' };
}

function forceOf(request: ForceRequest | undefined, commit: ForceCommit | null): Force {
  if (commit) return { kind: 'committed', request, commit };
  return request ? { kind: 'requested', request } : { kind: 'none' };
}

function storedDeletion(deletion: Deletion, hold: boolean): StoredDeletion {
  const { phase: _phase, retry, force, inventory, ...rest } = deletion;
  return {
    ...rest,
    hold,
    startedAt: startOf(deletion),
    forcedAt: forcedAtOf(deletion),
    stockTaken: inventory,
    gaveUpAt: retry.kind === 'none' ? null : retry.gaveUpAt,
    retrySent: retry.kind === 'sent' ? retry.sent : null,
    forceRequest: force.request ?? null,
    forceCommit: force.commit ?? null,
  };
}
