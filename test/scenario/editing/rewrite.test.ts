import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { openScenario } from '../../../src/cli/input/disk.js';
import { writeOverrides } from '../../../src/scenario/editing/rewrite.js';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { writeTempFiles } from '../../support/files.js';
import { load } from '../../support/scenarios.js';
import { lineUps } from '../samples.js';

const TEXT = `\ufeff# Ærø 🐉\r
include: [more.yaml]\r
creatures:\r
  guard:\r
    ARSE:   { HP: "12",   def: &usual 4, stats: {alpha: 3}, weapons: { axe: { damage: 1d6 + 1 } } }  # why\r
    smart: 2, 0, 2, 2, 0\r
  captain: { extends: guard }\r
  scout: { arse: { hp: 9, def: *usual }, smart: 1 0 0 1 0 }\r
sides:\r
  party: { members: { guard: 2, captain: 1, scout: 1 } }\r
  foes: { members: { ogre: 2, late: { creature: wolf, count: 3, arrives: 3 } } }\r
variants:\r
  horde: { set: { sides.foes.members.ogre: 5 } }\r
`;

function rewriteSample(changes, variant = 'base') {
  const file = writeTempFiles({
    'fight.yaml': TEXT,
    'more.yaml': 'creatures: { wolf: { arse: { hp: 6 }, smart: 1 0 0 1 0 } }',
  });
  const overrides = Object.entries(changes).map(([path, value]) => parseOverride(path, value));
  return writeOverrides(openScenario(file), [variant], overrides);
}

describe('writing a value into a file', () => {
  it('keeps JSON valid when dice replace a number', () => {
    const written = (damage) =>
      JSON.stringify({
        creatures: { guard: { arse: { hp: 9, weapons: { axe: { damage } } } } },
        sides: { party: { members: 'guard' }, foes: { members: 'orc' } },
      });
    const scenario = openScenario(writeTempFiles({ 'fight.json': written(4) }));
    const change = parseOverride('creatures.guard.arse.weapons.axe.damage', '2d6');
    expect(writeOverrides(scenario, ['base'], [change]).text).toBe(written('2d6'));
  });

  it.each([
    ['creatures.guard.arse.hp', '100', 'HP: "12"', 'HP: "100"'],
    ['creatures.guard.smart.resilience', '7', '2, 0, 2, 2, 0', '2, 0, 2, 7, 0'],
    ['creatures.guard.arse.weapons.axe.damage', '2d6', '1d6 + 1', '2d6'],
    ['sides.foes.members.ogre', '4', 'ogre: 2', 'ogre: 4'],
    ['sides.foes.members.late.arrives', '2', 'arrives: 3', 'arrives: 2'],
    ['sides.foes.members.late', '1', 'count: 3', 'count: 1'],
  ])('changes %s and no other byte', (path, value, before, after) => {
    expect(rewriteSample({ [path]: value })).toEqual({ text: TEXT.replace(before, after), unchanged: false });
  });

  it("changes a variant's own value", () => {
    expect(rewriteSample({ 'sides.foes.members.ogre': '6' }, 'horde').text).toBe(TEXT.replace('ogre: 5', 'ogre: 6'));
  });

  it('changes several values, or none', () => {
    const both = { 'creatures.guard.arse.hp': '100', 'sides.foes.members.ogre': '4' };
    expect(rewriteSample(both).text).toBe(TEXT.replace('"12"', '"100"').replace('ogre: 2', 'ogre: 4'));
    expect(rewriteSample({ ...both, distance: '5' })).not.toHaveProperty('text');
    expect(rewriteSample({ 'sides.foes.members.ogre': '2' })).toEqual({ text: TEXT, unchanged: true });
  });

  it.each([
    ['creatures.captain.arse.hp', /comes from line 5/, 'creatures:|  captain:|    arse:|      hp: 20'],
    ['creatures.scout.arse.def', /comes from line 5/, 'creatures:|  scout:|    arse:|      def: 20'],
    ['creatures.wolf.arse.hp', /comes from .*more\.yaml/, 'creatures:|  wolf:|    arse:|      hp: 20'],
    [
      'creatures.ogre.smart.resilience',
      /built-in/,
      'creatures:|  ogre:|    extends: ogre|    smart:|      resilience: 20',
    ],
    ['distance', /not written/, 'distance: 20'],
  ])('says what to add for %s', (path, reason, lines) => {
    expect(rewriteSample({ [path]: '20' })).toEqual({ reason: expect.stringMatching(reason), lines: lines.split('|') });
  });
});

it.each([
  ['{ hp: &hp 10 }', '{ hp: *hp }'],
  ['&block { hp: 10 }', '*block'],
])('says in a few lines how to change a value that an anchor shares: %s', (chief, guard) => {
  const text = `creatures:\n  chief: { arse: ${chief} }\n  guard: { arse: ${guard} }\ngroups: { foes: { chief: 1, guard: 1 } }\n`;
  const { lines } = writeOverrides(
    openScenario(writeTempFiles({ 'a.yaml': text })),
    ['base'],
    [parseOverride('creatures.chief.arse.hp', '5')],
  );
  expect(lines).toEqual(['creatures:', '  chief: { arse: { hp: 5 } }', '  guard: { arse: { hp: 10 } }']);
});

describe('writing a value into a variant', () => {
  const HEAD = 'sides:\n  party: { members: ogre }\n  foes: { members: { orc: 2 } }\n';
  const ORCS = 'sides.foes.members.orc';
  const rewriteVariants = (text, variants = ['hard'], path = ORCS) =>
    writeOverrides(openScenario(writeTempFiles({ 'fight.yaml': text })), variants, [parseOverride(path, '7')]);

  it.each([
    ['{}', `{ set: { ${ORCS}: 7 } }`],
    ['{ set: { distance: 1 } }', `{ set: { distance: 1, ${ORCS}: 7 } }`],
    ['{ set: { sides.foes.members: { orc: 3 } } }', '{ set: { sides.foes.members: { orc: 7 } } }'],
    ['{ set: { sides.foes.members: ogre } }', `{ set: { sides.foes.members: ogre, ${ORCS}: 7 } }`],
    [`{ set: { ${ORCS}: null } }`, `{ set: { ${ORCS}: 7 } }`],
    ['\n    set:\n      distance: 1 # far', `\n    set:\n      distance: 1 # far\n      ${ORCS}: 7`],
    [
      '\n    expect:\n      party.win_rate: { min: 1% }',
      `\n    expect:\n      party.win_rate: { min: 1% }\n    set: { ${ORCS}: 7 }`,
    ],
  ])('whose text is %j', (before, after) => {
    const file = (hard) => `${HEAD}variants:\n  hard: ${hard}\n\n  # next\n  easy: {}\n`;
    expect(rewriteVariants(file(before)).text).toBe(file(after));
  });

  it('sets a value from an included file in the variant', () => {
    const path = 'creatures.wolf.arse.hp';
    expect(rewriteSample({ [path]: '20' }, 'horde').text).toBe(TEXT.replace('ogre: 5', `ogre: 5, ${path}: 20`));
  });

  it('writes into several variants, and keeps JSON valid', () => {
    const scenario = { ...parse(HEAD), variants: { hard: {}, far: { set: { distance: 9 } }, easy: {} } };
    expect(JSON.parse(rewriteVariants(JSON.stringify(scenario, null, 2), ['hard', 'far']).text)).toEqual({
      ...scenario,
      variants: { hard: { set: { [ORCS]: 7 } }, far: { set: { distance: 9, [ORCS]: 7 } }, easy: {} },
    });
  });

  it('does not change another variant that shares its text through an anchor', () => {
    const text = `${HEAD}variants:\n  hard: { set: &both { ${ORCS}: 3 } }\n  too: { set: *both }\n`;
    expect(rewriteVariants(text).lines).toEqual(['variants:', '  hard:', '    set:', `      ${ORCS}: 7`]);
  });

  it('suggests a new variant instead of editing one made by for_each', () => {
    const { reason, lines } = rewriteVariants(`${HEAD}for_each: { distance: [0, 5] }`, ['distance=5']);
    expect(reason).toContain('for_each');
    expect(Object.values(parse(lines.join('\n')).variants)).toEqual([{ set: { distance: 5, [ORCS]: 7 } }]);
  });

  it('previews a value as if it were written in that variant', () => {
    const scenario = load(`${HEAD}variants: { hard: { set: { ${ORCS}: 3 } } }`, { variants: ['hard'] });
    expect(lineUps({ matchups: scenario.matchupsIfWritten([parseOverride(ORCS, '7')]) }, 'hard')).toBe(
      '1 ogre v 7 orc',
    );
  });
});
