/** Call at the top of a file. What is passed through the result is ended after the file's tests, last first. */
export function useCleanup() {
  const kept: ({ kill(): unknown } | { close(): unknown })[] = [];
  afterAll(async () => {
    // Stopping a stage throws when the witness objects, and a server that stayed up then would keep Jest from ending.
    const errors: unknown[] = [];
    for (const each of kept.reverse()) {
      await Promise.try(() => ('kill' in each ? each.kill() : each.close())).catch((error) => errors.push(error));
    }
    if (errors.length > 0) throw errors[0];
  });
  return <T extends (typeof kept)[number]>(started: T) => (kept.push(started), started);
}
