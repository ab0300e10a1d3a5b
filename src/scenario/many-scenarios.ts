import type { Case, Scenario } from './scenario.js';

/** The cases of several scenarios. Those that share a name are told apart by their files, or else by number. */
export function casesOfAll(scenarios: readonly Scenario[]): { scenario: Scenario; played: Case }[] {
  return scenarios.flatMap((scenario, index) => {
    const namesakes = scenarios.filter(({ name }) => name === scenario.name);
    const isTwice = namesakes.filter(({ publicName }) => publicName === scenario.publicName).length > 1;
    const name =
      namesakes.length === 1 ? scenario.name : isTwice ? `${scenario.name} (${index + 1})` : scenario.publicName;
    return scenario.cases.map((played) => ({ scenario, played: { ...played, scenario: name } }));
  });
}
