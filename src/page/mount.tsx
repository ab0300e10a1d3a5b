import { type ComponentChildren, render } from 'preact';

/** Parses the JSON in the script element with this id. Returns null if there is no such element. */
export const readEmbeddedJson = <T,>(id: string): T => JSON.parse(document.getElementById(id)?.textContent ?? 'null');

/** Opens the collapsed sections that contain charts until printing ends. Other sections stay as the user left them. */
function expandForPrint(): void {
  const sections = [...document.querySelectorAll<HTMLDetailsElement>('.result .fold:not([open])')].filter((section) =>
    section.querySelector('figure'),
  );
  for (const section of sections) section.open = true;
  const collapse = (): void => {
    for (const section of sections) section.open = false;
  };
  addEventListener('afterprint', collapse, { once: true });
}

/** Replaces the pre-rendered HTML with the interactive page. */
export function mount(page: ComponentChildren): void {
  const root = document.getElementById('page') as HTMLElement;
  addEventListener('beforeprint', expandForPrint, { capture: true });
  document.documentElement.classList.add('has-scripts');
  root.replaceChildren();
  render(page, root);
}
