import { isSameResult, type Outline } from './outline.js';
import { Page } from './page.js';
import { Picker, usePicked } from './picker.js';

/** A page that is only read. */
export function Viewer({ outline }: { outline: Outline }) {
  const { results } = outline;
  const picked = usePicked(results);
  const shown = picked.flatMap((name) => results.find((result) => isSameResult(result, name)) ?? []);
  return (
    <Page outline={outline} shown={shown} picker={results.length > 1 && <Picker all={results} picked={picked} />} />
  );
}
