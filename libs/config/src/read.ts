import type { z } from 'zod';

export type Environment = Readonly<Record<string, string | undefined>>;

/** Names every bad setting and its rule. It never holds a value, since any of them may be a misplaced secret. */
export class SettingsError extends Error {
  override readonly name = 'SettingsError';

  constructor(readonly problems: { name: string; message: string }[]) {
    super(problems.map(({ name, message }) => `${name} ${message}`).join('\n'));
  }
}

export function readEnvironment<Schema extends z.ZodType>(schema: Schema, env: Environment): z.output<Schema> {
  const result = schema.safeParse({ ...env });
  if (result.success) return result.data;
  throw new SettingsError(result.error.issues.map(({ path, message }) => ({ name: String(path[0]), message })));
}
