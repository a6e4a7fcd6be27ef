import { MultiSelect, NativeSelect, NumberInput, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { Prose } from '../ui/prose.js';
import type { Schema, SpecField } from './spec-fields.js';
import { YamlInput } from './yaml-input.js';

interface Props {
  field: SpecField;
  value: unknown;
  error?: string;
  onChange: (value: unknown) => void;
}

type Scalar = string | number | boolean;

const NO_VALUE = "Gardener's default";

function descriptionOf({ description, minimum, maximum, readOnly, oneOf }: Schema, value: unknown): ReactNode {
  const text = [
    description?.replace(/\.?$/, '.'),
    minimum !== undefined && `At least ${minimum}.`,
    maximum !== undefined && `At most ${maximum}.`,
    oneOf?.find((version) => version.const === value)?.description,
    readOnly && 'Only an admin may change it.',
  ].filter(Boolean);
  return text.length > 0 && <Prose text={text.join(' ')} />;
}

/** A list, a number field or a text field, as the plan's schema says. A value with parts is edited as YAML. */
export function FieldInput({ field: { label, schema, start }, value, error, onChange }: Props): ReactNode {
  const { type, oneOf, items } = schema;
  const common = {
    label,
    error,
    description: descriptionOf(schema, value),
    disabled: schema.readOnly,
    inputWrapperOrder: ['label', 'input', 'description', 'error'] as ('label' | 'input' | 'description' | 'error')[],
  };
  const scalar = typeof value === 'object' ? '' : ((value as Scalar | undefined) ?? '');
  const choices = schema.enum ?? (type === 'boolean' ? [true, false] : undefined);
  if (choices) {
    const data = [...new Set([(start as Scalar | undefined) ?? '', ...choices, scalar])].map((choice) => {
      const title = oneOf?.find((version) => version.const === choice)?.title ?? String(choice);
      const unlisted = choice === '' ? NO_VALUE : `${title} (not on offer)`;
      return { choice, value: String(choice), label: choices.includes(choice) ? title : unlisted };
    });
    return (
      <NativeSelect
        {...common}
        data={data.map((option) => ({ value: option.value, label: option.label }))}
        value={String(scalar)}
        onChange={({ target }) => onChange(data[target.selectedIndex]?.choice)}
      />
    );
  }
  if (items?.enum) {
    return (
      <MultiSelect
        {...common}
        data={items.enum.map(String)}
        value={Array.isArray(value) ? value.map(String) : []}
        onChange={(values) => onChange(values.length > 0 ? values : undefined)}
      />
    );
  }
  const placeholder = typeof start === 'string' || typeof start === 'number' ? String(start) : NO_VALUE;
  if (type === 'integer' || type === 'number') {
    return (
      <NumberInput
        {...common}
        placeholder={placeholder}
        value={scalar as number | string}
        onChange={(typed) => onChange(typed === '' || Number.isNaN(Number(typed)) ? typed : Number(typed))}
        allowDecimal={type === 'number'}
        inputMode={type === 'number' ? 'decimal' : 'numeric'}
        hideControls
      />
    );
  }
  if (type === 'string' || Array.isArray(type)) {
    // A field that takes both, such as maxSurge, is a number or a text like "10%".
    const read = (text: string): Scalar => (type !== 'string' && /^\d+$/.test(text) ? Number(text) : text);
    return (
      <TextInput
        {...common}
        placeholder={placeholder}
        value={String(scalar)}
        onChange={({ target }) => onChange(read(target.value))}
        spellCheck={false}
      />
    );
  }
  return <YamlInput {...common} placeholder="As YAML" value={value} onChange={onChange} />;
}
