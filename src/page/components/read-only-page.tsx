import { isSameResult, type PageOutline } from '../outline.js';
import { ReportPage } from './report-page.js';
import { ResultPicker, useSelectedResults } from './result-picker.js';

export function ReadOnlyPage({ outline }: { outline: PageOutline }) {
  const { results } = outline;
  const selected = useSelectedResults(results);
  const shown = selected.flatMap((name) => results.find((result) => isSameResult(result, name)) ?? []);
  return (
    <ReportPage
      outline={outline}
      shown={shown}
      picker={results.length > 1 && <ResultPicker available={results} selected={selected} />}
    />
  );
}
