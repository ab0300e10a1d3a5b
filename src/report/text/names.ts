/** Names matchups by what sets them apart. */

import { sideName } from '../../scenario/encounter.js';
import { BASE_VARIANT } from '../../scenario/resolve/variants.js';
import type { Matchup } from '../../scenario/scenario.js';
import { groupBy } from '../../stats/lists.js';
import type { ResultName } from '../model/report.js';
import { formatList, present, systemTitle } from './format.js';

export type MatchupNamer = (matchup: Matchup) => string;

/** Returns a function that names a matchup by what sets it apart from the other `matchups`. */
export function matchupNamer(matchups: readonly Matchup[]): MatchupNamer {
  const varies = (key: 'scenario' | 'variant' | 'system'): boolean =>
    new Set(matchups.map((matchup) => matchup[key])).size > 1;
  const [scenarioVaries, variantVaries, systemVaries] = [varies('scenario'), varies('variant'), varies('system')];
  return ({ scenario, variant, system }) => {
    const showsVariant = variant !== BASE_VARIANT || (variantVaries && !scenarioVaries);
    const names = present(scenarioVaries && scenario, showsVariant && variant);
    if (systemVaries || names.length === 0) names.push(systemTitle(system));
    return names.join(', ');
  };
}

/** Returns a function that gives a matchup's name in the page's result picker. */
export function resultNamer(matchups: readonly Matchup[]): (matchup: Matchup) => ResultName {
  const isOneScenario = matchups.every(({ scenario }) => scenario === matchups[0].scenario);
  return ({ scenario, variant, system }) => {
    if (isOneScenario) return { variant, system };
    return { variant: variant === BASE_VARIANT ? scenario : `${scenario}, ${variant}`, system };
  };
}

/** Returns a function that heads a matchup's results with its scenario and its name within that scenario. */
export function matchupHeadings(matchups: readonly Matchup[]): MatchupNamer {
  const byScenario = groupBy(matchups, ({ scenario }) => scenario);
  const namers = Object.fromEntries(byScenario.map((group) => [group[0].scenario, matchupNamer(group)]));
  return (matchup) => `${matchup.scenario}: ${namers[matchup.scenario](matchup)}`;
}

/** Lists the names of the first three scenarios. */
export const reportTitle = (matchups: readonly Matchup[]): string =>
  formatList([...new Set(matchups.map(({ scenario }) => scenario))], 3);

export const matchupsOf = (results: readonly { matchup: Matchup }[]): Matchup[] =>
  results.map(({ matchup }) => matchup);

export const partyName = ({ encounter }: Matchup): string => sideName(encounter, 0);
