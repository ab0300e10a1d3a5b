import { describe, expect, test } from 'vitest';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { loadFixture } from '../../support/bestiaries.js';

const lineUps = ({ encounter }) =>
  encounter.setup.sides.map(
    ({ name, members }) => `${name}: ${members.map((member) => `${member.count} ${member.name}`)}`,
  );

describe('loading a party and its foes', () => {
  test.each([
    [['beasts.yaml'], 'heroes.yaml', ['party: 3 vet', 'foes: 4 rat']],
    [['beasts.yaml', 'two.yaml'], 'pair', ['party: 2 vet', 'foes: 4 rat']],
    [['beasts.yaml'], 'fight.yaml', ['us: 2 vet', 'them: 4 rat']],
    [['fight.yaml', 'beasts.yaml'], undefined, ['us: 2 vet', 'them: 4 rat']],
    [['beasts.yaml'], 'trip.yaml', ['party: 2 vet', 'foes: 4 rat']],
  ])('%j with --party %s', (files, party, expected) => {
    const { arenas, warnings } = loadFixture(files, party);
    expect(arenas).toMatchObject([{ creatures: ['rat', 'St. Ogre, Jr', 'wolf', 'sponge'], leftOut: ['ghost'] }]);
    expect(lineUps(arenas[0].matchupAgainst([['rat', 4]]))).toEqual(expected);
    expect(warnings).toEqual([]);
  });

  test('with no bestiary, the foes are all the creatures of the scenario except the party', () => {
    const [{ creatures, matchupAgainst }] = loadFixture(['fight.yaml'], undefined, { variants: ['alone'] }).arenas;
    expect(creatures).toEqual(['zombie', 'orc', 'ogre', 'werewolf', 'vampire', 'dragon']);
    expect(lineUps(matchupAgainst([['orc', 2]]))).toEqual(['us: 1 vet', 'them: 2 orc']);
  });

  test.each([
    ['tiers.yaml', undefined, ['green', 'grey']],
    ['tiers.yaml', ['Alone'], ['alone']],
    ['fight.yaml', undefined, ['base']],
  ])('the tiers of %s with --variant %j are %j', (party, variants, expected) => {
    const { arenas } = loadFixture(['beasts.yaml'], party, { variants }, { everyTier: true });
    expect(arenas.map(({ variant }) => variant)).toEqual(expected);
  });

  test('--set reaches the bestiary', () => {
    const [{ matchupAgainst }] = loadFixture(['beasts.yaml'], 'heroes.yaml', {
      overrides: [parseOverride('creatures.rat.smart.resilience', '5')],
    }).arenas;
    expect(matchupAgainst([['rat', 1]]).encounter.setup.sides[1].members[0].sheet.hp).toBe(5);
  });

  test("it warns when the party's file changes a creature", () => {
    expect(loadFixture(['beasts.yaml'], 'tweak.yaml').warnings).toEqual([expect.stringContaining('changes "rat"')]);
  });

  test.each([
    [['beasts.yaml'], undefined, 'There is no party'],
    [['fight.yaml', 'trip.yaml'], undefined, 'Several of these files'],
    [['beasts.yaml'], 'two.yaml', 'one of: squad, pair'],
    [['beasts.yaml', 'two.yaml'], 'sqad', 'Did you mean "squad"?'],
    [['heroes.yaml'], 'beasts.yaml', 'has no side and no group'],
  ])('%j with --party %s is refused', (files, party, message) => {
    expect(() => loadFixture(files, party)).toThrow(message);
  });
});
