import { registerAdoption } from '../adoption/adoption.js';
import { registerActions } from '../clusters/actions.js';
import { registerCreate } from '../clusters/create.js';
import { registerDelete } from '../clusters/delete.js';
import { registerKubeconfig } from '../clusters/kubeconfig.js';
import { registerMove } from '../clusters/move.js';
import { registerParameters } from '../clusters/parameters.js';
import { registerProtection } from '../clusters/protection.js';
import { registerReading } from '../clusters/reading.js';
import { registerUpdate } from '../clusters/update.js';
import { registerApprovals } from '../deletions/approvals.js';
import { registerEscalate } from '../deletions/escalate.js';
import { registerInspecting } from '../deletions/inspecting.js';
import { registerLeaks } from '../deletions/leaks.js';
import { registerPauses } from '../deletions/pauses.js';
import { registerResources } from '../resources/commands.js';
import { registerAudit } from '../records/audit.js';
import { registerErase } from '../records/erase.js';
import { registerRollouts } from '../rollouts/rollouts.js';
import type { CliCommand } from '../terminal/command.js';
import { registerLogin } from '../tokens/login.js';
import { registerTokens } from '../tokens/tokens.js';
import { registerCleanerCommands } from './cleaner.js';
import { registerInstallationCommands } from './installation.js';
import { registerProcessCommands } from './processes.js';

/** By their headings in the help. Every run loads these files, so they import anything heavy inside their actions. */
export const commandGroups: Record<string, ((program: CliCommand) => void)[]> = {
  'Signing in:': [registerLogin],
  'Clusters:': [
    registerReading,
    registerCreate,
    registerUpdate,
    registerDelete,
    registerActions,
    registerProtection,
    registerParameters,
    registerKubeconfig,
  ],
  'Deletions:': [registerInspecting, registerApprovals, registerEscalate, registerPauses, registerLeaks],
  'Administration:': [
    registerResources,
    registerAdoption,
    registerMove,
    registerRollouts,
    registerTokens,
    registerAudit,
    registerErase,
    registerCleanerCommands,
  ],
  'Running shootkeeper:': [registerProcessCommands, registerInstallationCommands],
};
