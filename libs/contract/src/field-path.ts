/** Writes a path as people do: `spec.workers[0].name`, `labels["example.com/team"]`. */
export function formatPath(path: readonly PropertyKey[]): string {
  return path
    .map((key, index) => {
      if (typeof key === 'number') return `[${key}]`;
      const name = String(key);
      if (/^[\w-]{1,100}$/.test(name)) return index === 0 ? name : `.${name}`;
      return `[${JSON.stringify(name.length > 320 ? `${name.slice(0, 320)}…` : name)}]`;
    })
    .join('');
}
