import type { Matchup, Scenario } from '../../scenario/scenario.js';

/** Lists the matchups of several scenarios. Scenarios that share a name are renamed after their files, or numbered. */
export function allMatchups(scenarios: readonly Scenario[]): { scenario: Scenario; matchup: Matchup }[] {
  const distinctName = (scenario: Scenario, index: number): string => {
    const namesakes = scenarios.filter(({ name }) => name === scenario.name);
    if (namesakes.length === 1) return scenario.name;
    const sharesFileName = namesakes.filter(({ publicName }) => publicName === scenario.publicName).length > 1;
    return sharesFileName ? `${scenario.name} (${index + 1})` : scenario.publicName;
  };
  return scenarios.flatMap((scenario, index) => {
    const name = distinctName(scenario, index);
    return scenario.matchups.map((matchup) => ({ scenario, matchup: { ...matchup, scenario: name } }));
  });
}
