import type { ReactNode } from 'react';
import { stringify } from 'yaml';
import classes from './ui.module.css';

/** A value as YAML, folded away under a word. */
export function YamlDetails({ summary, value }: { summary: string; value: unknown }): ReactNode {
  return (
    <details className={classes.yaml}>
      <summary>{summary}</summary>
      <pre>{stringify(value, { lineWidth: 0 })}</pre>
    </details>
  );
}
