import stringWidth from 'string-width';
import { oneLine, tell } from './text.js';

const CLEAR_LINE = '\r\x1b[K';

/** On standard error: one line that is rewritten on a terminal, and a line for each change anywhere else. */
export class Progress {
  private readonly rewrites = process.stderr.isTTY && process.env.TERM !== 'dumb';
  private shown = '';

  update(text: string): void {
    const line = oneLine(text);
    if (line === this.shown) return;
    this.shown = line;
    // A line that wraps could not be cleared.
    if (this.rewrites) process.stderr.write(CLEAR_LINE + cutToWidth(line, (process.stderr.columns || 80) - 1));
    else tell(line);
  }

  /** Call it before printing anything else. */
  clear(): void {
    if (!this.rewrites) return;
    process.stderr.write(CLEAR_LINE);
    this.shown = '';
  }
}

function cutToWidth(text: string, width: number): string {
  const characters = [...text].slice(0, width);
  while (stringWidth(characters.join('')) > width) characters.pop();
  return characters.join('');
}
