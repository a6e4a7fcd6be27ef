import { fieldOf, type Json } from '@app/lifecycle';

const NAME = '[A-Za-z0-9](?:[\\w.-]{0,61}[A-Za-z0-9])?';
const KEY = `(?:[a-z0-9][a-z0-9.-]{0,252}/)?${NAME}`;
export const LABEL_KEY = new RegExp(`^${KEY}$`);
export const LABEL_VALUE = new RegExp(`^(?:${NAME})?$`);

const PRESENCE = new RegExp(`^(!?) ?(${KEY})$`);
const COMPARISON = new RegExp(`^(${KEY}) ?(==?|!=|<|>) ?(${NAME})?$`);
const MEMBERSHIP = new RegExp(`^(${KEY}) (in|notin) ?\\((.*)\\)$`);

export type LabelTest = (labels: Json | undefined) => boolean;

/** Reads a Kubernetes label selector such as `env in (dev, test),!keep`. Throws on one that Kubernetes would refuse. */
export function parseLabelSelector(selector: string): LabelTest {
  const terms = selector.replace(/\s+/g, ' ').match(/(?:^|,)(?:[^,(]|\([^)]*\)?)*/g) ?? [];
  const tests = selector === '' ? [] : terms.map((term) => parseTerm(term.replace(/^,/, '').trim()));
  return (labels) => tests.every((test) => test(labels));
}

function parseTerm(term: string): LabelTest {
  const [, not, presentKey] = PRESENCE.exec(term) ?? [];
  if (presentKey) return (labels) => (fieldOf(labels, presentKey) === undefined) === (not === '!');

  const [, key, operator, operand = ''] = COMPARISON.exec(term) ?? MEMBERSHIP.exec(term) ?? [];
  const values = operand.split(',').map((value) => value.trim());
  const isOrdering = operator === '<' || operator === '>';
  if (!key || !values.every((value) => (isOrdering ? /^\d+$/ : LABEL_VALUE).test(value))) {
    throw new Error(`"${term}" is not a label requirement such as env=dev, env!=prod, env in (dev,test), env or !env`);
  }
  return (labels) => {
    const label = fieldOf(labels, key);
    // A file may hold `version: 2` or `keep: true` where a cluster would hold text.
    const value = label === undefined || typeof label === 'object' ? undefined : String(label);
    if (isOrdering) return operator === '<' ? Number(value) < Number(operand) : Number(value) > Number(operand);
    return (value !== undefined && values.includes(value)) !== (operator === '!=' || operator === 'notin');
  };
}
