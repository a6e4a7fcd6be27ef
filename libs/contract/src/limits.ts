const KiB = 1024;
const MiB = 1024 * KiB;

/** What a request may bring, and what an answer may hold. docs/limits.md states them for users, and a test compares the two. */
export const LIMITS = {
  bodyBytes: MiB,
  nesting: 64,
  /** About twice what the largest adoption needs. Reading YAML is slow, and holds up every other request. */
  yamlTokens: 60_000,
  yamlAliasBytes: MiB,
  /** Checking a value that is wrong costs far more than reading it. These two bound the work of refusing a body. */
  bodyValues: 50_000,
  bodyEntries: 10_000,
  errors: 100,

  /** Comparing and editing a Shoot takes time by the square of these two. */
  specEntries: 1000,
  specFields: 20_000,
  /** An update records the path of each field that it changes, so a long key counts once for each field under it. */
  specPathBytes: 2 * MiB,
  /** etcd's default limit for a whole object. */
  specBytes: 1.5 * MiB,

  pageItems: 1000,
  pageBytes: 4 * MiB,
  adoptionBytes: 16 * MiB,
  evidenceBytes: 32 * KiB,
  /** One cluster's changes in the dry run of a rollout. */
  previewBytes: 4 * KiB,
  rolloutParallel: 1000,

  /** A request whose body or cluster is larger than this waits for a turn. */
  largeBytes: 32 * KiB,
  unreadBytes: 16 * MiB,
  eventStreams: 10_500,
} as const;
