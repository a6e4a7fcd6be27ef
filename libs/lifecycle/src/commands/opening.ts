import { type Cluster, type Desired, noWork } from '../model/cluster.js';
import { recordDeletionStart } from '../deletion/begin.js';
import { type Change, Draft, type Moment } from '../pass/draft.js';
import { OUR_PREFIX } from '../model/marks.js';
import { evidenceOf, summarize } from '../model/observation.js';
import { runningStateOf } from '../provisioning/running.js';
import { NO_TERMS } from '../model/plan.js';
import type { Policy } from '../model/policy.js';
import { hasSucceeded, isBeingDeleted, type Shoot } from '../model/shoot.js';
import { unknownFieldFaults } from '../spec/fields.js';
import { isGardenerKey, isOfAnotherShoot, keysWhere, withoutKeys } from '../spec/gardener-keys.js';
import { ignoredKeyWarning, withWarnings } from '../spec/warnings.js';

type Settings = Pick<Cluster, 'tenant' | 'plan' | 'policy' | 'externalId' | 'deletionProtection'> &
  Partial<Pick<Cluster, 'planRevision' | 'terms' | 'expiresAt'>>;
export type NewCluster = Settings & Desired & Pick<Cluster, 'name' | 'namespace' | 'expiresAt'>;

function draftOf(fields: NewCluster, origin: Cluster['origin'], moment: Moment): Draft {
  const { now } = moment;
  const blank = { closedAt: null, shoot: null, operation: null, deletion: null, attention: null, brakedAt: null };
  const times = { createdAt: now, updatedAt: now, dueAt: now, versionExpiresAt: null };
  return new Draft(
    {
      hold: false,
      planRevision: null,
      terms: NO_TERMS,
      ...fields,
      ...blank,
      ...times,
      id: moment.newId(),
      origin,
      state: 'pending',
      work: noWork(),
    },
    moment,
  );
}

export function requestCreation(fields: NewCluster, actor: string, moment: Moment): Change {
  const draft = draftOf(withoutKeys(fields, isOfAnotherShoot), 'created', moment);
  const ignored = keysWhere(fields, isOfAnotherShoot).map(ignoredKeyWarning);
  const warnings = withWarnings(unknownFieldFaults(fields.spec), ignored);
  if (warnings.length > 0) draft.work.warnings = warnings;
  draft.startOperation('provision', actor);
  draft.open({ reason: 'creation_requested', message: 'The cluster was requested.', actor });
  return draft.change();
}

/** Takes a Shoot over as it is. Its spec becomes what was asked for, so that a PATCH has something to start from. */
export function adopt(shoot: Shoot, settings: Settings, policy: Policy, actor: string, moment: Moment): Change {
  const { name, namespace, generation, labels = {} } = shoot.metadata;
  const ownersLabels = Object.entries(labels).filter(([key]) => !key.startsWith(OUR_PREFIX) && !isGardenerKey(key));
  const desired = { spec: shoot.spec, labels: Object.fromEntries(ownersLabels), annotations: {} };
  const draft = draftOf({ expiresAt: null, ...settings, ...desired, name, namespace }, 'adopted', moment);
  const { cluster } = draft;
  cluster.shoot = summarize(shoot);
  cluster.state = isBeingDeleted(shoot) ? 'deleting' : runningStateOf(shoot, cluster);
  if (hasSucceeded(shoot)) draft.work.settledGeneration = generation;
  draft.open({ reason: 'adopted', message: 'The Shoot was adopted.', actor, evidence: evidenceOf(shoot) });
  if (isBeingDeleted(shoot)) recordDeletionStart(draft, policy, shoot, false);
  return draft.change();
}
