import type {
  Adoption,
  CleanerRunInput,
  ClusterPatch,
  CreateCluster,
  DeleteClusterQuery,
  Escalation,
  KubeconfigRequest,
  MoveRequest,
  OperationRequest,
  OptionalReason,
  Principal,
} from '@app/contract';
import type { Change, Cluster, Plan, ShootRef, Tenant, Usage } from '@app/lifecycle';

/** The Shoot to take over, and what its cluster is given. What is left out has its default. */
export interface AdoptionRequest extends ShootRef, Omit<Adoption, 'shoots' | 'dryRun'> {
  externalId?: string;
}

/** What a caller sends with each action. All of it is JSON. */
interface Requests {
  create: CreateCluster;
  adopt: AdoptionRequest;
  update: ClusterPatch;
  move: Omit<MoveRequest, 'dryRun'>;
  /** Brings a cluster to its plan's current revision. */
  revise: null;
  delete: DeleteClusterQuery;
  hibernate: null;
  wake: null;
  retry: null;
  restore: null;
  operations: OperationRequest;
  escalate: Escalation;
  release: OptionalReason;
  kubeconfig: KubeconfigRequest;
  run_cleaner: CleanerRunInput;
}

export type Action = keyof Requests;

export interface Options {
  /** The command is judged like any other, and nothing is stored. */
  dryRun?: boolean;
  /** The command is refused as stale unless the cluster has one of these revisions. See `revisionOf`. */
  revisions?: string[];
  /** Lets an admin's update change what the plan fixes. */
  override?: boolean;
  /** For a dry run of several commands: what the earlier ones would have added to the tenant's usage. */
  alongside?: Usage;
  /** Runs in the transaction that changes an existing cluster, after the write. If it throws, nothing is stored. */
  alsoStore?: (before: Cluster, change: Change) => Promise<void>;
}

/** One request on one cluster, whichever way it came in. Testing `action` narrows `request`. */
export type Command<A extends Action = Action> = {
  [Each in A]: Options & { caller: Principal; action: Each; request: Requests[Each] };
}[A];

/** What a command does to a cluster. `before` is null if the command makes the cluster. */
export interface Write {
  before: Cluster | null;
  after: Cluster;
  /** The cluster as it is stored, where `before` has the Shoot's live values. */
  stored?: Cluster;
}

/** The plan and the tenant that a cluster has after a command. */
export interface PlanAndTenant {
  plan: Plan | null;
  tenant: Tenant;
}
