import { Textarea, type TextareaProps } from '@mantine/core';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { parse, stringify } from 'yaml';
import { isObject } from './json.js';

interface Props extends Omit<TextareaProps, 'value' | 'onChange'> {
  value: unknown;
  /** Whether only fields with values will do. */
  wantsObject?: boolean;
  /** Undefined stands for an emptied field. */
  onChange: (value: unknown) => void;
}

const textOf = (value: unknown): string =>
  value === undefined || value === '' ? '' : stringify(value, { lineWidth: 0, aliasDuplicateObjects: false }).trimEnd();

/** A value as YAML. Text that cannot be read stays as it was typed, and keeps the form from being sent. */
export function YamlInput({ value, wantsObject, onChange, error, ...props }: Props): ReactNode {
  const [typed, setTyped] = useState<{ text: string; fault?: string } | null>(null);
  const input = useRef<HTMLTextAreaElement>(null);
  useEffect(() => input.current?.setCustomValidity(typed?.fault ?? ''), [typed]);
  const read = (text: string): void => {
    try {
      const parsed: unknown = parse(text, { logLevel: 'error' }) ?? undefined;
      if (wantsObject && parsed !== undefined && !isObject(parsed))
        return setTyped({ text, fault: 'Write each field as name: value.' });
      // An alias can make a value that contains itself, which no request can carry.
      JSON.stringify(parsed);
      setTyped({ text });
      onChange(parsed);
    } catch (failure) {
      setTyped({ text, fault: `This is not valid YAML: ${(failure as Error).message.split(/:?\n/)[0]}` });
    }
  };
  return (
    <Textarea
      {...props}
      ref={input}
      value={typed?.text ?? textOf(value)}
      error={typed?.fault ?? error}
      onChange={({ target }) => read(target.value)}
      onBlur={() => typed?.fault ?? setTyped(null)}
      onInvalid={({ currentTarget }) => currentTarget.closest('details')?.setAttribute('open', '')}
      spellCheck={false}
      autosize
      minRows={2}
      styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)', fontSize: 12 } }}
    />
  );
}
