import { Global, Module } from '@nestjs/common';
import { Admission } from './admission/admission.js';
import { AllowedActions } from './admission/allowed-actions.js';
import { Adopter } from './actions/adoption.js';
import { CleanerRuns } from './actions/cleaner-runs.js';
import { ClusterCommands } from './cluster-commands.js';
import { Creator } from './actions/creation.js';
import { Executor } from './actions/executor.js';
import { Kubeconfigs } from './actions/kubeconfigs.js';
import { Entitlements } from './admission/entitlements.js';
import { Mover } from './actions/move.js';
import { References } from './admission/references.js';
import { DryRuns } from './actions/dry-runs.js';
import { Updater } from './actions/update.js';
import { Namespaces } from './garden/namespaces.js';
import { Profiles } from './garden/profiles.js';

/** It needs `ServiceSettings`, `Garden`, `Queues` and the repositories, which both the api and the worker offer. */
@Global()
@Module({
  providers: [
    ClusterCommands,
    Admission,
    AllowedActions,
    Entitlements,
    Executor,
    References,
    Adopter,
    CleanerRuns,
    Creator,
    Kubeconfigs,
    Mover,
    DryRuns,
    Updater,
    Namespaces,
    Profiles,
  ],
  exports: [AllowedActions, ClusterCommands, Entitlements, Namespaces, Profiles, References],
})
export class CommandsModule {}
