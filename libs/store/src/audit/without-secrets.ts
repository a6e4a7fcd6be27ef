const REDACTED = '[redacted]';

/** `secretBindingName` and `secretRef` only point at a secret, so the word must end the field's name. */
const SECRET_FIELD = /(secret|password|passphrase|token|kubeconfig|(private|access|api)[-_]?key)$/i;
const OUR_SECRETS = /\b(skt_[\w-]{43}|whsec_[\w+/=-]{20,})/g;
const URL_USER = /(?<=:\/\/)[^\s/@]{1,1000}(?=@)/g;

/** A copy of `value` as plain JSON, with `[redacted]` in place of each secret. */
export function withoutSecrets(value: unknown): unknown {
  return JSON.parse(
    JSON.stringify(value, (field, item: unknown) => {
      if (typeof item !== 'string') return item;
      return SECRET_FIELD.test(field) ? REDACTED : item.replace(OUR_SECRETS, REDACTED).replace(URL_USER, REDACTED);
    }),
  );
}
