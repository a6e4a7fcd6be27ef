const hidden = '[redacted]';
const maxDepth = 8;
const maxTextLength = 8000;
/** Of one logged value, in characters. Log collectors split or drop much longer lines. */
const maxLength = 32_000;

const secretName = 'authorization|cookie|token|kubeconfig|secret|password|key-?data|private-?key';
const secretKey = new RegExp(`(${secretName})s?$`, 'i');

const secretsInText: [RegExp, string][] = [
  [/(:\/\/[^\s:/@]{0,256}:)[^\s/]{1,1024}@/g, `$1${hidden}@`],
  [/\b(Bearer|Basic) +(?=[\w.~+/=-]{16}|[a-z]{0,15}[\d_=])[\w.~+/=-]+/g, `$1 ${hidden}`],
  [/-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*(-----END [A-Z ]*-----)?/g, hidden],
  [/\b(whsec_[\w+/=-]{8,}|skt_[\w-]{43})/g, hidden],
  [/\beyJ[\w-]{8,2048}\.[\w-]+\.[\w-]*/g, hidden],
  // A query parameter, a JSON field (perhaps inside a JSON string), and a line of a kubeconfig.
  [new RegExp(`((?:${secretName})=)[^\\s&"']+`, 'gi'), `$1${hidden}`],
  [new RegExp(`((?:${secretName})": ?")(?:[^"\\\\]|\\\\.)*`, 'gi'), `$1${hidden}`],
  [new RegExp(`((?:${secretName})\\\\": ?\\\\")[^"]*(?=\\\\")`, 'gi'), `$1${hidden}`],
  [/(\b(?:token|password|client-secret|client-key-data): +)["']?[\w.~+/=-]{12,}["']?/g, `$1${hidden}`],
];

/** Keeps the start of a text that is too long, and says so. */
export function shorten(text: string, length: number = maxTextLength): string {
  return text.length <= length
    ? text
    : `${text.slice(0, length).toWellFormed()}… [${text.length - length} more characters]`;
}

/** Hides what looks like a credential. This is the last line of defence: do not log one in the first place. */
export function redactText(text: string): string {
  return secretsInText.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text);
}

/** A copy that is safe to log: errors become plain objects with their causes, secrets are hidden, and its size is bounded. */
export function redact(value: unknown, parents: readonly object[] = [], room = { left: maxLength }): unknown {
  if (typeof value === 'string' || value instanceof URL) {
    const text = shorten(redactText(String(value)));
    room.left -= text.length;
    return text;
  }
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  if (ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`;
  if (parents.includes(value)) return '[circular]';
  if (parents.length >= maxDepth) return '[too deep]';

  const path = [...parents, value];
  const entries: [string, unknown][] = [];
  for (const [key, field] of Object.entries(Error.isError(value) ? fieldsOf(value) : value)) {
    // A number takes room too.
    if ((room.left -= key.length + 20) < 0) {
      entries.push(['truncated', '[too long]']);
      break;
    }
    entries.push([key, secretKey.test(key) && field != null ? hidden : redact(field, path, room)]);
  }
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

/** An error's message, safe and short enough to show or store. */
export function describeError(error: unknown): string {
  if (!Error.isError(error)) return shorten(redactText(String(error)));
  // A connection refused on each of a host's addresses is an AggregateError with no message.
  const { message, errors } = error as Partial<AggregateError>;
  return message || !errors?.length ? shorten(redactText(message || error.name)) : describeError(errors[0]);
}

function fieldsOf(error: Error): object {
  const { name, message, stack, cause, errors } = error as AggregateError;
  // What matters most comes first, in case the rest is cut off.
  return Object.assign({ type: name, message, stack, cause, errors }, error, { type: name });
}
