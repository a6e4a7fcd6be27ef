import { TextInput, type TextInputProps } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { type ReactNode, type Ref, useState } from 'react';
import type { Filters } from './query-string.js';
import classes from './ui.module.css';

/** The filters in the URL, and a way to change some. A change goes back to the first page. */
export function useFilters(): [Filters, (changes: Filters) => void] {
  const navigate = useNavigate();
  const change = (changes: Filters): void =>
    void navigate({ to: '.', search: (old: Filters) => ({ ...old, cursor: undefined, ...changes }), replace: true });
  return [useSearch({ strict: false }), change];
}

export function FilterBar({ children }: { children: ReactNode }): ReactNode {
  return (
    <div role="search" className={classes.filters}>
      {children}
    </div>
  );
}

/** A text field for one filter. The URL follows once typing pauses. */
export function TextFilter({
  name,
  ...props
}: TextInputProps & { name: string; ref?: Ref<HTMLInputElement> }): ReactNode {
  const [filters, change] = useFilters();
  const [draft, setDraft] = useState<string | null>(null);
  const commit = useDebouncedCallback((text: string) => change({ [name]: text.trim() }), 250);
  const value = filters[name] ?? '';
  const [lastValue, setLastValue] = useState(value);
  if (value !== lastValue) {
    setLastValue(value);
    // Typing may have gone on since the URL was last told. Otherwise the URL leads, as after Back or Clear.
    if (!commit.isPending()) setDraft(null);
  }
  return (
    <TextInput
      {...props}
      value={draft ?? value}
      maxLength={253}
      onChange={({ target }) => {
        setDraft(target.value);
        commit(target.value);
      }}
    />
  );
}
