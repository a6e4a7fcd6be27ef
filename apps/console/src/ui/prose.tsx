import { Fragment, type ReactNode } from 'react';
import { Time } from './time.js';
import classes from './ui.module.css';
import { ERROR_MEANINGS, formatUtc } from './words.js';

const TIME_OR_CODE = /(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z|\bERR_[A-Z_]+)/;

/** One of shootkeeper's sentences, with its times as the console writes them, and Gardener's codes explained. */
export function Prose({ text }: { text: string }): ReactNode {
  return text.split(TIME_OR_CODE).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.startsWith('ERR_')) {
      return (
        <Fragment key={index}>
          {ERROR_MEANINGS[part] && `“${ERROR_MEANINGS[part]}” `}
          <code className={classes.chip} data-code>
            {part}
          </code>
        </Fragment>
      );
    }
    return Number.isNaN(Date.parse(part)) ? (
      part
    ) : (
      <Time key={index} at={part}>
        {formatUtc(part)}
      </Time>
    );
  });
}

/** The garden's own words, set apart from ours. */
export function Report({ text }: { text: string }): ReactNode {
  return (
    <figure className={classes.report}>
      <figcaption>What the garden reported</figcaption>
      <blockquote>{text}</blockquote>
    </figure>
  );
}
