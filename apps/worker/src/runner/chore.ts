/** Work that every worker repeats, with no row to lease, such as pruning. The runner serves every provider that extends it. */
export abstract class Chore {
  /** For the log, as in "Pruning webhook deliveries is failing". */
  abstract readonly name: string;
  abstract readonly everySeconds: number;

  /** Does a small part of the work. True if more may remain: the next step then follows at once. */
  abstract step(): Promise<boolean>;
}
