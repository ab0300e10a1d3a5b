import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { loadPartyAndFoes } from '../../../src/analysis/arena/party-and-foes.js';
import { analyseConvert } from '../../../src/analysis/convert/analyse.js';
import { disk } from '../../../src/cli/input/disk.js';
import { convertReport } from '../../../src/report/convert/convert.js';
import { renderFiles } from '../../../src/report/exporters/render-files.js';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { READERS } from '../../../src/systems/all-readers.js';
import { writeTempFiles } from '../../support/files.js';
import { localPool, measure } from '../../support/scenarios.js';

const PARTY = `
creatures:
  hero:
    arse: { stats: { alpha: 3 }, skills: { melee: 3 }, def: 4, weapons: { sword: moderate } }
    smart: 3 0 1 4 0
groups: { heroes: { hero: 1 } }
`;

/** Converts a bestiary, then loads the written file as a user would. */
async function convertAndReload(yaml, from, to) {
  const file = writeTempFiles({ 'beasts.yaml': yaml, 'party.yaml': PARTY });
  const selection = { overrides: [parseOverride('runs', '500')], hasExplicitRuns: true };
  const loadUnder = (bestiary, system) =>
    loadPartyAndFoes(disk, [bestiary], join(dirname(file), 'party.yaml'), { ...selection, systems: [system] });
  const { conversion } = await analyseConvert(localPool, loadUnder(file, from), { to });
  const written = join(dirname(file), 'converted.yaml');
  writeFileSync(written, (await renderFiles(convertReport('Beasts', conversion), [], '')).get('converted.yaml'));
  const [inOldSystem, inNewSystem] = [from, to].map((system) => loadUnder(written, system));
  expect(inNewSystem.warnings).toEqual([]);
  for (const { creature, count, before, after } of conversion.creatures) {
    expect(inOldSystem.arenas[0].matchupAgainst([[creature, count]]).encounter).toEqual(before.matchup.encounter);
    expect(inNewSystem.arenas[0].matchupAgainst([[creature, count]]).encounter).toEqual(after.matchup.encounter);
  }
  const [arena] = inNewSystem.arenas;
  return { ...conversion, arena, sheetOf: (name) => arena.bestiary.character(name, to, false).sheet };
}

test('creatures keep their profile and their danger, in a file that loads under both systems', async () => {
  const { creatures, sheetOf, arena } = await convertAndReload(
    `
version: 2
states: { dazed: { modify: { def: -1, spd: -2 }, rounds: 1 } }
abilities:
  smash: { when: hit, resist: { skill: endurance, difficulty: hard }, effects: [{ damage: 2d6 }, { state: dazed }] }
  shove: { when: hit, effects: [{ push: 2 }] }
creatures:
  brute:
    description: "Big: very # big"
    tags: [giant]
    arse: { stats: { alpha: 4 }, skills: { melee: 1 }, def: 3, weapons: { club: high }, defences: { fire: double } }
  "null":
    extends: brute
    abilities: [smash, shove]
    arse: { hp: 8, def: 6, weapons: { club: low } }
  "St. Anne's archer, 2":
    arse: { stats: { beta: 2 }, skills: { ranged: 3 }, weapons: { bow: { damage: moderate, skill: ranged } } }
`,
    'arse',
    'smart',
  );
  const [brute, knight, archer] = creatures.map(({ creature }) => sheetOf(creature));
  expect([brute.armour, knight.armour]).toEqual([0, 3]);
  expect(brute.hp).toBeGreaterThan(Math.max(knight.hp, archer.hp));
  expect(brute).toMatchObject({ tags: ['giant'], defences: [{ tag: 'fire', takes: 'double' }] });
  expect(arena.bestiary.parsed.document.creatures.get('brute').description).toBe('Big: very # big');
  expect(archer.weapons).toMatchObject([{ name: 'bow', tags: ['weapon', 'ranged'] }]);
  expect(knight.abilities.map(({ name }) => name)).toEqual(['smash']);
  expect(knight.abilities[0].forms[0].effects[0].amount.bonus).toBe(2);
  expect(creatures[1].notCarried).toEqual(['shove (push)', 'part of the state dazed (modify spd)']);
  const { count, before } = creatures[0];
  expect(
    Math.abs(measure(arena.matchupAgainst([['brute', count]]), 2000)['party.win_rate'] - before.winRate.value),
  ).toBeLessThan(0.1);
});

test('a state keeps its other endings when one depends on what the new system lacks', async () => {
  const { sheetOf } = await convertAndReload(
    `
states: { tangled: { forbids: [attack], until: { source_falls: true, if: { not: { holding: metal } } } } }
abilities:
  tangle: { when: hit, effects: [{ state: tangled }] }
  rust: { when: is_hit, effects: [{ corrode: 1, breaks_at: 3, damage: 1 }] }
creatures:
  vine:
    abilities: [tangle, rust]
    arse: { stats: { alpha: 3 }, skills: { melee: 2 }, weapons: { hook: { damage: low, natural: true, tags: [metal] } } }
`,
    'arse',
    'smart',
  );
  const [tangle, rust] = sheetOf('vine').abilities.map(({ forms }) => forms[0].effects);
  expect(tangle).toMatchObject([{ until: { sourceFalls: true, condition: null } }]);
  expect(rust).toMatchObject([{ breaksAt: 0 }, { breaksAt: 3 }]);
  expect(sheetOf('vine').weapons[0].tags).toContain('natural');
});

test('converting from S.M.A.R.T. to ARSE keeps spells and armour', async () => {
  const { creatures, sheetOf } = await convertAndReload('creatures: { witch: { smart: 1 2 2 2 1 } }', 'smart', 'arse');
  expect(sheetOf('witch')).toMatchObject({ def: 5, abilities: [{ name: 'magic_missiles' }], pools: [{ uses: 2 }] });
  expect(creatures[0].notCarried).toContain('TRICKERY 1');
});

test('what a spell loses is named', async () => {
  const { creatures } = await convertAndReload(
    `
spells: { hex: { syllables: 1, effects: [{ damage: 1 }, { modify: { trickery: -1 } }] } }
creatures: { witch: { smart: { stats: 3 3 0 4 0, spells: [hex] } } }`,
    'smart',
    'arse',
  );
  expect(creatures[0].notCarried).toContain('part of hex (modify trickery)');
});

test("a creature's own changes to a named ability are converted, and the rest comes from the new system's block", async () => {
  const { sheetOf } = await convertAndReload(
    `
abilities:
  sting: { uses: 2, effects: [{ damage: 2 }, { modify: { def: -1, armour: -1 } }], arse: { uses: 3, effects: [{ damage: 5 }] } }
creatures:
  bee: { abilities: [sting], smart: 3 0 0 4 0 }
  wasp: { smart: { stats: 3 0 0 4 0, abilities: { sting: { effects: [{ damage: 6 }] } } } }
  hornet: { smart: { stats: 3 0 0 4 0, abilities: { sting: { uses: 1 } } } }`,
    'smart',
    'arse',
  );
  const stingOf = (creature) => {
    const [{ uses, forms }] = sheetOf(creature).abilities;
    return { uses, damage: forms[0].effects[0].amount.bonus };
  };
  expect(['bee', 'wasp', 'hornet'].map(stingOf)).toEqual([
    { uses: 3, damage: 5 },
    { uses: 3, damage: 21 },
    { uses: 1, damage: 5 },
  ]);
});

test('each amount is rescaled unless it was written for the new system', async () => {
  const { sheetOf } = await convertAndReload(
    `
abilities:
  sting: { when: hit, smart: { effects: [{ damage: 2 }] }, arse: { effects: [{ damage: 5 }] } }
  barb: { when: hit, effects: [{ damage: 2 }], arse: { if: { damage_at_least: 4 } } }
creatures:
  wasp: { abilities: [barb], smart: { stats: 3 0 0 4 0, abilities: { sting: { if: { damage_at_least: 2 } } } } }`,
    'smart',
    'arse',
  );
  const amounts = sheetOf('wasp').abilities.map(({ name, condition, forms }) => [
    name,
    [condition.parts[0].value, forms[0].effects[0].amount.bonus],
  ]);
  expect(Object.fromEntries(amounts)).toEqual({ sting: [7, 5], barb: [4, 7] });
});

test('the weakest ARSE melee weapon is no weaker than fists, which would be used instead', () => {
  const bite = { name: 'bite', ranged: false, tags: [], attacks: 1, hitChance: 0.01, meanWounds: 0.001 };
  const damageOf = (weapon) =>
    READERS.arse.converter.nearestBlock({ health: 1, protection: 0, weapons: [weapon] }).weapons.bite.damage;
  expect([bite, { ...bite, ranged: true }].map(damageOf)).toEqual(['1d3', '1']);
});

test('a creature that has no fists, or no weapon at all, stays so under both systems', async () => {
  const { sheetOf } = await convertAndReload(
    `
creatures:
  wisp: { arse: { hp: 10, weapons: { fists: null }, abilities: { zap: { effects: [{ damage: 3 }] } } } }
  leech: { arse: { hp: 12, stats: { alpha: 3 }, skills: { melee: 3 }, weapons: { fists: null, bite: 1 } } }`,
    'arse',
    'smart',
  );
  expect(sheetOf('wisp').abilities.map(({ name }) => name)).toEqual(['zap']);
});

test('only a weapon that never wounds is converted to one with no damage', async () => {
  const rat = (damage) =>
    `{ arse: { stats: { alpha: 3 }, skills: { melee: 2 }, weapons: { fists: null, bite: ${damage} } } }`;
  const yaml = `creatures: { weak: ${rat('1d3-2')}, harmless: ${rat('{ damage: 0 }')} }`;
  const { sheetOf } = await convertAndReload(yaml, 'arse', 'smart');
  expect(['weak', 'harmless'].map((name) => sheetOf(name).weapons[0].isHarmless)).toEqual([false, true]);
});

test('a defence that means nothing in the new system costs a state none of its other parts', async () => {
  const { creatures, sheetOf } = await convertAndReload(
    `
states: { frozen: { forbids: [turns], rounds: 1, defences: { melee: { critical: true } } } }
creatures:
  ghoul: { arse: { hp: 12, stats: { alpha: 3 }, abilities: { chill: { when: hit, effects: [{ state: frozen }] } } } }`,
    'arse',
    'smart',
  );
  expect(sheetOf('ghoul').abilities.map(({ name }) => name)).toEqual(['chill']);
  expect(creatures[0].notCarried).toEqual(['part of the state frozen (critical)']);
});

test('a creature weaker than any possible stat line is not reported as a close match', async () => {
  const gnat = 'creatures: { gnat: { arse: { stats: { alpha: 1 }, hp: 1, def: 0 } } }';
  const [{ close, isWeakest, count, before, after, otherCount }] = (await convertAndReload(gnat, 'arse', 'smart'))
    .creatures;
  expect(close).toBe(false);
  expect(isWeakest).toBe(true);
  expect(otherCount.count).toBeLessThan(count);
  const gap = ({ hpLostShare }) => Math.abs(hpLostShare.value - before.hpLostShare.value);
  expect(gap(otherCount)).toBeLessThan(gap(after) / 2);
});

test('a creature that is as hard to beat, but kills at another rate, is not a close match', async () => {
  const brute =
    'creatures: { brute: { arse: { stats: { alpha: 3 }, skills: { melee: 1 }, hp: 24, weapons: { club: high } } } }';
  const conversion = await convertAndReload(brute, 'arse', 'smart');
  const [{ close, before, after }] = conversion.creatures;
  expect(Math.abs(after.winRate.value - before.winRate.value)).toBeLessThan(0.1);
  expect(Math.abs(after.deathRate.value - before.deathRate.value)).toBeGreaterThan(0.15);
  expect(close).toBe(false);
  expect(JSON.stringify(convertReport('Beasts', conversion))).toContain(
    'is beaten about as often, but kills a hero in',
  );
});

test('no sample has more fights than --runs allows, and a miss is then put down to the runs', async () => {
  const file = writeTempFiles({
    'beasts.yaml': 'creatures: { gnat: { arse: { def: 1, hp: 1 } }, ogre: { arse: { stats: { alpha: 4 }, hp: 30 } } }',
    'party.yaml': PARTY,
  });
  const selection = { overrides: [parseOverride('runs', '40')], hasExplicitRuns: true, systems: ['arse'] };
  const inputs = loadPartyAndFoes(disk, [file], join(dirname(file), 'party.yaml'), selection);
  const extend = vi.spyOn(localPool, 'extend');
  const { conversion } = await analyseConvert(localPool, inputs, { to: 'smart' });
  expect(Math.max(...extend.mock.calls.map(([, runs]) => runs))).toBe(40);
  extend.mockRestore();
  const misses = conversion.creatures.filter(({ close }) => !close);
  expect(misses.map(({ creature, tooFewRuns }) => [creature, tooFewRuns])).toContainEqual(['gnat', true]);
});
