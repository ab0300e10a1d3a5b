/** Starts a page in the browser. Both the read-only page and the editable one use this. */

import { type ComponentChildren, render } from 'preact';
import { ReportPage } from './components/report-page.js';
import { ResultPicker } from './components/result-picker.js';
import type { PageOutline } from './outline.js';
import { selectedResults } from './selection.js';

/** Parses the JSON in the script element with this id. `renderReportDocument` writes these elements. */
export const readEmbeddedJson = <T,>(id: string): T => JSON.parse(document.getElementById(id)?.textContent ?? 'null');

/** Opens the collapsed sections that contain charts until printing ends. Other sections stay as the user left them. */
function expandForPrint(): void {
  const collapsed = document.querySelectorAll<HTMLDetailsElement>('.result .collapsible:not([open])');
  const sections = [...collapsed].filter((section) => section.querySelector('figure'));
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

export function ReadOnlyPage({ outline }: { outline: PageOutline }) {
  const picker = <ResultPicker available={outline.results} />;
  return <ReportPage outline={outline} shown={selectedResults(outline.results)} picker={picker} />;
}
