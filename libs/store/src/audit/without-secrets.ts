import { redactText } from '@app/telemetry';

const REDACTED = '[redacted]';

/** `secretBindingName` and `secretRef` only point at a secret, so the word must end the field's name. */
const SECRET_FIELD = /(secret|password|passphrase|token|kubeconfig|(private|access|api)[-_]?key)$/i;
const URL_USER = /(?<=:\/\/)[^\s/@]{1,1000}(?=@)/g;

/** A copy of `value` as plain JSON, with `[redacted]` in place of each secret. */
export function withoutSecrets(value: unknown): unknown {
  return JSON.parse(
    JSON.stringify(value, (field, item: unknown) => {
      if (typeof item !== 'string') return item;
      if (SECRET_FIELD.test(field)) return REDACTED;
      // Text can hold a whole document, as kubectl's annotation `last-applied-configuration` does.
      return redactText(item.replace(URL_USER, REDACTED));
    }),
  );
}
