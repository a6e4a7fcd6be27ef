import type { Schemas } from '@app/client';
import { SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import { FieldInput } from './field-input.js';
import { type JsonObject, valueAt, withValue } from './json.js';
import { messageAt, specMessage } from './refusals.js';
import { changedFields, type SpecEdit, type SpecField, specOf } from './spec-fields.js';
import { YamlInput } from './yaml-input.js';

interface Props extends SpecEdit {
  fields: SpecField[];
  faults: Schemas['FieldError'][];
  onChange: (draft: JsonObject) => void;
}

/** The fields of a spec, and the same spec as YAML for what has no field, such as one more pool. */
export function SpecInputs({ base, draft, fields, faults, onChange }: Props): ReactNode {
  const changed = changedFields(draft, fields);
  const unplaced = faults.filter(
    (fault) => !fields.some((field) => specMessage([fault], field, { all: fields, changed })),
  );
  const yamlError = messageAt(unplaced, 'spec');
  return (
    <>
      {fields.length > 0 && (
        <SimpleGrid cols={{ base: 1, sm: 2 }} verticalSpacing="sm">
          {fields.map((field) => (
            <FieldInput
              key={field.parameter ?? field.at.join('.')}
              field={field}
              value={valueAt(draft, field.at)}
              error={specMessage(faults, field, { all: fields, changed })}
              onChange={(value) => onChange((withValue(draft, field.at, value) ?? {}) as JsonObject)}
            />
          ))}
        </SimpleGrid>
      )}
      <details ref={(details) => void (details && yamlError && (details.open = true))}>
        <summary>The whole spec</summary>
        <YamlInput
          mt="xs"
          label="Spec as YAML"
          description="What a plan fixes cannot be changed here either."
          wantsObject
          value={specOf(draft, fields)}
          error={yamlError}
          onChange={(spec) => onChange((spec as JsonObject | undefined) ?? base)}
        />
      </details>
    </>
  );
}
