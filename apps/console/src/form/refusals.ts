import { ProblemError, type Schemas } from '@app/client';
import type { SpecField } from './spec-fields.js';

type FieldError = Schemas['FieldError'];

/** The conflicts that are about one field, though they name none. */
const FIELD_OF_CODE: Record<string, string> = {
  name_taken: 'name',
  name_leaking: 'name',
  external_id_taken: 'externalId',
};

const isInside = (path: string, field: string): boolean =>
  path === field || path.startsWith(`${field}.`) || path.startsWith(`${field}[`);
const parentOf = (path: string): string => path.slice(0, path.lastIndexOf('.') + 1);

export function faultsOf(error: Error | null): FieldError[] {
  if (!(error instanceof ProblemError)) return [];
  const { errors = [], code, detail } = error.problem;
  const path = FIELD_OF_CODE[code];
  // Gardener names a Shoot's name and labels from its metadata.
  return path
    ? [{ path, message: detail }]
    : errors.map((fault) => ({ ...fault, path: fault.path.replace(/^metadata\./, '') }));
}

/** What a field's own faults say. One of a part of the field, such as one label, names that part. */
export function messageAt(faults: FieldError[], ...paths: string[]): string | undefined {
  const own = faults.filter(({ path }) => paths.some((field) => isInside(path, field)));
  const sentences = own.map(({ path, message }) =>
    /^[A-Z"]/.test(message) ? message : `${paths.includes(path) ? 'This' : path} ${message}`,
  );
  return sentences.map((sentence) => sentence.replace(/\.?$/, '.')).join(' ') || undefined;
}

/** A fault of a value that the form lacks, such as a fixed minimum, is shown at the changed field beside it. */
export function specMessage(
  faults: FieldError[],
  field: SpecField,
  { all, changed }: Record<'all' | 'changed', SpecField[]>,
): string | undefined {
  const own = messageAt(faults, ...field.paths);
  if (own || !changed.includes(field) || field.at.length === 1) return own;
  const beside = faults.find(
    (fault) =>
      field.paths.some((path) => path.startsWith('spec.') && parentOf(path) === parentOf(fault.path)) &&
      !all.some(({ paths }) => messageAt([fault], ...paths)),
  );
  return beside && `The ${beside.path.slice(parentOf(beside.path).length)} ${beside.message}.`;
}
