/** `shared` is the customer's own. `foreign` sits in the cluster's network without being the cluster's. */
export type Ownership = 'owned' | 'shared' | 'foreign';

export interface CloudResource {
  type: string;
  id: string;
  ownership: Ownership;
  /** What someone called it in the cloud. It can be any text. */
  name: string | null;
  /** Null where the cloud does not tell. */
  createdAt: string | null;
}

/** How to sign in. The credentials themselves come from the SDK's own settings. */
export interface CloudAccount {
  provider: string;
  roleArn: string | null;
  externalId: string | null;
}

/** Where a Shoot's resources are, and what marks them. */
export interface ShootLocation {
  technicalId: string;
  region: string;
}

export interface Findings {
  /** The cloud's own id of the account that answered. Null if signing in failed. */
  accountId: string | null;
  resources: CloudResource[];
  /** What could not be read. Unless it is null, a resource that is missing from the list may still exist. */
  error: string | null;
}

export interface Teardown extends ShootLocation {
  accountId: string;
  /** What the last check saw. Only the owned resources get a command. */
  resources: CloudResource[];
  /** Sentences for the top of the script. */
  notes: string[];
  /** The script asks here, before every step, whether a later Shoot has the same technical id. */
  clearance: { origin: string; path: string };
}

export interface CloudProvider {
  /** Commands with which a person lists a Shoot's resources. They change nothing. */
  listingCommands(shoot: ShootLocation): string[];
  /** A provider that shootkeeper can check has these two. `find` only reads, and reports a failure in its result. */
  find?(account: CloudAccount, shoot: ShootLocation, signal: AbortSignal): Promise<Findings>;
  teardownScript?(teardown: Teardown): string;
}
