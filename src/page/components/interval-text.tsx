import { printable } from '../../report/text/printable.js';

/** Matches a formatted confidence interval, with its brackets. */
export const INTERVAL = /(\([-+\d.]+(?:–| to )[-+\d.]+%?\))/;

/** Shows confidence intervals in smaller type, so that figures stand out and a narrow table can wrap before them. */
export const IntervalText = ({ text }: { text: string }) => (
  <>
    {printable(text)
      .split(INTERVAL)
      .map((part, index) => (index % 2 === 1 ? <small key={part}>{part}</small> : part))}
  </>
);
