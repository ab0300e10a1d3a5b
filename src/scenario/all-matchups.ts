import type { Matchup, Scenario } from './scenario.js';

/** Lists the matchups of several scenarios. Scenarios that share a name are renamed after their files, or numbered. */
export function allMatchups(scenarios: readonly Scenario[]): { scenario: Scenario; matchup: Matchup }[] {
  return scenarios.flatMap((scenario, index) => {
    const sameName = scenarios.filter(({ name }) => name === scenario.name);
    const isSameFile = sameName.filter(({ publicName }) => publicName === scenario.publicName).length > 1;
    const name =
      sameName.length === 1 ? scenario.name : isSameFile ? `${scenario.name} (${index + 1})` : scenario.publicName;
    return scenario.matchups.map((matchup) => ({ scenario, matchup: { ...matchup, scenario: name } }));
  });
}
