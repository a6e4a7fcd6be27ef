import type { IncomingHttpHeaders } from 'node:http';
import { isObject, type JsonObject } from '@app/lifecycle';
import { GardenError, type GardenErrorKind } from '../garden-error.js';
import { objectsAt, textAt } from '../json-path.js';
import { changesState, type Call } from './call.js';

const MAX_MESSAGE_LENGTH = 4000;
const MAX_CAUSES = 50;
const MAX_CAUSE_LENGTH = 1000;
const MAX_WARNINGS = 20;
const MAX_RETRY_AFTER_SECONDS = 600;

export interface Refusal {
  status: number;
  headers: IncomingHttpHeaders;
  body: unknown;
  /** Taken out of whatever the server says, in case it echoes the request. */
  token?: string;
}

/** The error for an answer other than success. `peer` is who answered, such as "Gardener". */
export function refusalError(call: Call, peer: string, { status, headers, body, token }: Refusal): GardenError {
  // Anything but a Status comes from something in between, and may quote our headers.
  const report = isObject(body) && body.kind === 'Status' ? body : {};
  const clean = (text = '', length = MAX_CAUSE_LENGTH): string => storable(text, token, length);
  const kind = kindOf(call, status, report);
  const said = clean(textAt(report, 'message'), MAX_MESSAGE_LENGTH);
  const answer = `${peer} answered ${status}`;
  return new GardenError(`Cannot ${call.action}: ${answer}${said && ` (${said})`}. ${nextStep(kind, status, said)}`, {
    kind,
    status,
    retryAfterSeconds: retryAfterOf(headers) ?? (status === 429 ? 1 : undefined),
    mayHaveLanded: changesState(call) && (status >= 500 || status === 408),
    gardenMessage: said || answer,
    causes: objectsAt(report, 'details', 'causes')
      .slice(0, MAX_CAUSES)
      .map((cause) => ({ field: clean(textAt(cause, 'field')), message: clean(textAt(cause, 'message')) })),
  });
}

/** Kubernetes sends each warning as `299 - "text"`. Other codes come from caches in between. */
export function warningsOf({ warning = '' }: IncomingHttpHeaders, token?: string): string[] {
  // Node reads a header as Latin-1, and Kubernetes writes UTF-8.
  const values = Buffer.from(warning, 'latin1')
    .toString()
    .matchAll(/(\d{3}) \S+ "((?:[^"\\]|\\.)*)"/g);
  const texts = [...values].flatMap(([, code, text = '']) => (code === '299' ? text.replace(/\\(.)/g, '$1') : []));
  return [...new Set(texts)].slice(0, MAX_WARNINGS).map((text) => storable(text, token, MAX_CAUSE_LENGTH));
}

function storable(text: string, token: string | undefined, length: number): string {
  return (token ? text.replaceAll(token, '[redacted]') : text).replaceAll('\0', '').slice(0, length).toWellFormed();
}

/** The error for a request that got no usable answer. `sent` says whether the server can have seen it. */
export function unansweredError(call: Call, cause: string, sent: boolean): GardenError {
  const mayHaveLanded = sent && changesState(call);
  const step = mayHaveLanded
    ? 'It may have been carried out: read the object before sending it again.'
    : 'If this lasts, check the kubeconfig and the network.';
  return new GardenError(`Cannot ${call.action}: ${cause}. ${step}`, {
    kind: 'unavailable',
    mayHaveLanded,
    gardenMessage: cause,
  });
}

/** Only the code of a system error is safe to show: its message may hold a proxy's password or a file's content. */
export function codeOf(error: unknown): string {
  return isObject(error) && ['string', 'number'].includes(typeof error.code)
    ? `${error.code as string}`
    : 'no error code';
}

function kindOf(call: Call, status: number, report: JsonObject): GardenErrorKind {
  if (status === 404) return namesTarget(call, report) ? 'not_found' : 'unavailable';
  if (status === 409) return report.reason === 'AlreadyExists' ? 'already_exists' : 'conflict';
  if (status === 403) return 'forbidden';
  return [400, 413, 422].includes(status) ? 'invalid' : 'unavailable';
}

function namesTarget({ target }: Call, report: JsonObject): boolean {
  return (
    typeof target !== 'string' &&
    target.name !== undefined &&
    report.reason === 'NotFound' &&
    textAt(report, 'details', 'name') === target.name &&
    textAt(report, 'details', 'kind') === target.resource &&
    (textAt(report, 'details', 'group') ?? target.group) === target.group
  );
}

/** Kubernetes words a missing right in one way. Any other 403 comes from admission, where more rights do not help. */
const MISSING_RIGHT = /cannot \w+ (resource|path) /;

function nextStep(kind: GardenErrorKind, status: number, said: string): string {
  switch (kind) {
    case 'not_found':
      return 'Check the name: there is no such object.';
    case 'already_exists':
      return 'Choose another name, or use the object that has it.';
    case 'conflict':
      return 'It changed meanwhile: read it again.';
    case 'forbidden':
      if (said === '' || MISSING_RIGHT.test(said)) return "Check the rights of the kubeconfig's user.";
      return "Do what the answer asks for. If you cannot, ask the server's operator.";
    case 'invalid':
      return 'Correct the request.';
    case 'unavailable':
      if (status === 401) return "Renew the kubeconfig's credentials.";
      if (status === 404) return 'Check that the kubeconfig points at the right server and that the namespace exists.';
      // Gardener also answers 500 to some requests that can never succeed.
      if (status === 500) return "If this lasts, correct what the answer names, or ask the server's operator.";
      return 'Try again later.';
  }
}

function retryAfterOf({ 'retry-after': value, date }: IncomingHttpHeaders): number | undefined {
  if (!value) return undefined;
  // A date is measured against the server's clock, since ours may be wrong.
  const seconds = /^\d+$/.test(value) ? Number(value) : (Date.parse(value) - Date.parse(date ?? '')) / 1000;
  return seconds >= 0 ? Math.min(seconds, MAX_RETRY_AFTER_SECONDS) : undefined;
}
