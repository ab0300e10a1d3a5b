import type { PageOutline } from '../outline.js';
import { selectedResults } from '../selection.js';
import { ReportPage } from './report-page.js';
import { ResultPicker } from './result-picker.js';

export function ReadOnlyPage({ outline }: { outline: PageOutline }) {
  const { results } = outline;
  return (
    <ReportPage outline={outline} shown={selectedResults(results)} picker={<ResultPicker available={results} />} />
  );
}
