import { type ComponentChildren, render } from 'preact';

/** What was stored in the page under this id. */
export const stored = <T,>(id: string): T => JSON.parse(document.getElementById(id)?.textContent ?? 'null');

/** Paper cannot be unfolded. Replays and rulings stay as the reader has them. */
function unfoldForPrint(): void {
  const folds = [...document.querySelectorAll<HTMLDetailsElement>('.result .fold:not([open])')].filter((fold) =>
    fold.querySelector('figure'),
  );
  for (const fold of folds) fold.open = true;
  addEventListener(
    'afterprint',
    () => {
      for (const fold of folds) fold.open = false;
    },
    { once: true },
  );
}

/** Puts a page that answers the reader in place of the one that was stored. */
export function start(page: ComponentChildren): void {
  const root = document.getElementById('page') as HTMLElement;
  addEventListener('beforeprint', unfoldForPrint, { capture: true });
  document.documentElement.classList.add('has-scripts');
  root.replaceChildren();
  render(page, root);
}
