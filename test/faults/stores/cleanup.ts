/** Call at the top of a file. What is passed through the result is ended after the file's tests, last first. */
export function useCleanup() {
  const kept: ({ kill(): unknown } | { close(): unknown })[] = [];
  afterAll(async () => {
    for (const each of kept.reverse()) await ('kill' in each ? each.kill() : each.close());
  });
  return <T extends (typeof kept)[number]>(started: T) => (kept.push(started), started);
}
