import { describe, expect, it } from 'vitest';
import { load, loadError } from '../../support/scenarios.js';

const adventure = (system, steps, party = 'party: { members: { ogre: 1 } }') =>
  `system: ${system}\nsides: { ${party} }\nsteps:\n${steps.map((step) => `  - { ${step} }`).join('\n')}`;
const REST = 'name: camp, rest: {}';
const FIGHT = 'fight: { members: { orc: 1 } }';

describe('S.M.A.R.T.', () => {
  const HAZARDS = {
    climb: '{ metres: 6, difficulty: easy }',
    fall: '{ metres: 6 }',
    jump: '{ metres: 2 }',
    swim: '{ metres: 30 }',
    no_air: '{ rounds: 1, in: smoke }',
    fire: '{ size: blaze }',
    dodge: '{ difficulty: easy }',
    detect: '{ difficulty: easy }',
  };

  it.each(Object.entries(HAZARDS))('refuses a %s step by name, unless the step is restricted to ARSE', (kind, keys) => {
    const step = `name: peril, ${kind}: ${keys}`;
    expect(loadError(adventure('smart', [step]))).toMatch(
      new RegExp(`test.yaml:4:\\d+.*S.M.A.R.T. has no rule for a ${kind} step`),
    );
    const { matchups } = load(adventure('[arse, smart]', [`${step}, system: arse`, REST]));
    expect(matchups.map(({ encounter }) => encounter.steps.length)).toEqual([2, 1]);
  });

  it('needs its own keys for a check and an award', () => {
    expect(loadError(adventure('smart', ['name: a, check: { skill: ride, difficulty: easy }']))).toContain(
      'roll: feat',
    );
    expect(loadError(adventure('smart', ['name: a, award: { sp: 1 }']))).toContain('an award is of xp');
  });
});

describe('an invalid adventure', () => {
  it.each([
    [['name: a'], 'say what happens'],
    [[`name: a, rest: {}, ${FIGHT}`], 'split fight and rest'],
    [[REST, 'name: Camp, rest: {}'], 'another step has this name'],
    [[`name: party, ${FIGHT}`], "cannot have the party's"],
    [[REST, 'name: a, rest: {}, on_success: [{ skip_to: camp }]'], 'no later step is called "camp"'],
    [[`name: a, ${FIGHT}, on_failure: [{ score: 1 }]`], 'only a check or a hazard has this'],
    [['name: a, detect: { difficulty: easy, who: oger }'], 'Did you mean "ogre"?'],
    [['name: a, check: { skill: ride }'], 'give the check a difficulty'],
    [['name: a, check: { skill: bluff, against: empathy }'], 'as one number'],
    [[`${REST}, system: smart`], 'no step to play under ARSE'],
  ])('with the steps %j is refused', (steps, message) => {
    expect(loadError(adventure('arse', steps))).toContain(message);
  });

  it.each([
    ['foes: { members: { ogre: 1 } }', 'give the party another'],
    ['party: { members: { ogre: { arrives: 2 } } }', 'travels together'],
    ['party: { members: { ogre: 1 } }, orcs: { members: { orc: 1 } }', 'has one side'],
  ])('with the sides %s is refused', (party, message) => {
    expect(loadError(adventure('arse', [REST], party))).toContain(message);
  });

  it('reports that a distance belongs inside each fight', () => {
    expect(loadError(`distance: 5\n${adventure('arse', [REST])}`)).toContain('inside each fight');
  });

  it('warns of a surprise that no fight follows', () => {
    const { warnings } = load(adventure('arse', [`${REST}, on_success: [{ surprise: party }]`]));
    expect(warnings.join()).toContain('no fight follows');
  });
});
