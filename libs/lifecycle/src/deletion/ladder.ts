import { type Phase, startOf } from '../model/deletion.js';
import { isBeingDeleted, isGardenerDone } from '../model/shoot.js';
import type { DeletionContext, Rule } from '../pass/rule.js';
import { attention, forceFailure } from './attention.js';
import { otherFinalizers } from './finalizers.js';
import { force } from './force.js';
import { gracePeriod } from './grace.js';
import { gracefulDelete } from './graceful.js';
import { inventory } from './inventory.js';
import { protection } from './protection.js';
import { retention } from './retention.js';
import { retry } from './retry.js';
import { unblock } from './unblock.js';

/** The whole ladder. Of the steps that are due together, the one that is listed first is taken. */
export const DELETION_LADDER: Rule[] = [
  protection, // 1
  during(['retiring', 'retained'], retention), // 2
  during(['unsent'], gracefulDelete), // 3
  during(['graceful'], inventory),
  during(['graceful'], gracePeriod), // 4
  during(['graceful', 'forced'], retry), // 5
  during(['graceful'], unblock), // 6
  during(['graceful'], force), // 7
  during(['graceful'], attention), // 8
  during(['forced'], forceFailure),
  during(['gardener_done'], otherFinalizers),
];

type Stage = Phase['kind'] | 'gardener_done';

function stageOf({ deletion, shoot }: Pick<DeletionContext, 'deletion' | 'shoot'>): Stage {
  if (isGardenerDone(shoot)) return 'gardener_done';
  // A garden that was restored from a backup can have lost our DELETE.
  return startOf(deletion) && !isBeingDeleted(shoot) ? 'unsent' : deletion.phase.kind;
}

function during(stages: Stage[], rule: Rule<DeletionContext>): Rule {
  return (context) => {
    const { shoot, cluster } = context;
    const { deletion } = cluster;
    return shoot && deletion && stages.includes(stageOf({ shoot, deletion }))
      ? rule({ ...context, shoot, deletion })
      : [];
  };
}
