import { printable } from '../report/formats/printable.js';

const INTERVAL = /(\([-+\d.]+(?:–| to )[-+\d.]+%?\))/;

/** Sets intervals in smaller type, so that the figures stand out and a narrow table can break before them. */
export const Text = ({ text }: { text: string }) => (
  <>
    {printable(text)
      .split(INTERVAL)
      .map((part, at) => (at % 2 === 1 ? <small key={part}>{part}</small> : part))}
  </>
);
