/** Waits for this long, or until the function that `start` is given has been called. */
export function atMost(ms: number, start: (end: () => void) => unknown): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    start(() => (clearTimeout(timer), resolve()));
  });
}
