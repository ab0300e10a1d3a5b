/** The small components that many parts of the page use. */

import type { ComponentChildren } from 'preact';
import { printable } from '../../report/text/printable.js';

export const Button = ({ label, ...props }: { label: string; disabled?: boolean; onClick: () => void }) => (
  <button type="button" {...props}>
    {label}
  </button>
);

interface CollapsibleProps {
  heading: string;
  isOpen?: boolean;
  onOpen?: () => void;
  children: ComponentChildren;
}

export const Collapsible = ({ heading, isOpen, onOpen, children }: CollapsibleProps) => (
  <details class="collapsible" open={isOpen} onToggle={({ currentTarget }) => currentTarget.open && onOpen?.()}>
    <summary>
      <h2>{printable(heading)}</h2>
    </summary>
    {children}
  </details>
);

/** Matches a formatted confidence interval with its brackets, such as "(48.1–52.3%)" or "(-1.2 to +0.4)". */
export const INTERVAL = /(\([-+\d.]+(?:–| to )[-+\d.]+%?\))/;

/** Shows confidence intervals in smaller type, so that figures stand out and a narrow table can wrap before them. */
export function IntervalText({ text }: { text: string }) {
  // Splitting on a captured pattern puts its matches at the odd indexes.
  const parts = printable(text).split(INTERVAL);
  return <>{parts.map((part, index) => (index % 2 === 1 ? <small>{part}</small> : part))}</>;
}
