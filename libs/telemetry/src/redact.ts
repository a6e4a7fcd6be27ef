const hidden = '[redacted]';
const maxDepth = 8;

const secretName = 'authorization|cookie|token|kubeconfig|secret|password|key-?data|private-?key';
const secretKey = new RegExp(`(${secretName})s?$`, 'i');

const secretsInText: [RegExp, string][] = [
  [/(:\/\/[^\s:/@]{0,256}:)[^\s/]{1,1024}@/g, `$1${hidden}@`],
  [/\b(Bearer|Basic) +(?=[\w.~+/=-]{16}|[a-z]{0,15}[\d_=])[\w.~+/=-]+/g, `$1 ${hidden}`],
  [/-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*(-----END [A-Z ]*-----)?/g, hidden],
  [/\bwhsec_[\w+/=-]{8,}/g, hidden],
  [/\beyJ[\w-]{8,2048}\.[\w-]+\.[\w-]*/g, hidden],
  // A query parameter, a JSON field (perhaps inside a JSON string), and a line of a kubeconfig.
  [new RegExp(`((?:${secretName})=)[^\\s&"']+`, 'gi'), `$1${hidden}`],
  [new RegExp(`((?:${secretName})": ?")(?:[^"\\\\]|\\\\.)*`, 'gi'), `$1${hidden}`],
  [new RegExp(`((?:${secretName})\\\\": ?\\\\")[^"]*(?=\\\\")`, 'gi'), `$1${hidden}`],
  [/(\b(?:token|password|client-secret|client-key-data): +)["']?[\w.~+/=-]{12,}["']?/g, `$1${hidden}`],
];

/** Hides what looks like a credential. This is the last line of defence: do not log one in the first place. */
export function redactText(text: string): string {
  return secretsInText.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text);
}

/** A copy that is safe to log: errors become plain objects with their causes, and secrets are hidden at any depth. */
export function redact(value: unknown, parents: readonly object[] = []): unknown {
  if (typeof value === 'string') return redactText(value);
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  if (value instanceof URL) return redactText(value.href);
  if (ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`;
  if (parents.includes(value)) return '[circular]';
  if (parents.length >= maxDepth) return '[too deep]';

  const path = [...parents, value];
  if (Array.isArray(value)) return value.map((item) => redact(item, path));
  return Object.fromEntries(
    Object.entries(Error.isError(value) ? fieldsOf(value) : value).map(([key, field]) => [
      key,
      secretKey.test(key) && field != null ? hidden : redact(field, path),
    ]),
  );
}

/** An error's message, safe to show or store. */
export function describeError(error: unknown): string {
  if (!Error.isError(error)) return redactText(String(error));
  // A connection refused on each of a host's addresses is an AggregateError with no message.
  const { message, errors } = error as Partial<AggregateError>;
  return message || !errors?.length ? redactText(message || error.name) : describeError(errors[0]);
}

function fieldsOf(error: Error): object {
  const { name, message, stack, cause, errors } = error as AggregateError;
  return { ...error, type: name, message, stack, cause, errors };
}
