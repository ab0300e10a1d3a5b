/** @module-tag long */
import { describe, expect, it } from 'vitest';
import { createWorkspace } from '../support/command.js';

/** These tests run whole commands on cases where a wrong answer would look plausible. */

const duel = (system, party, foes, extraYaml = '') =>
  `system: ${system}\nsides: { party: { members: ${party} }, foes: { members: ${foes} } }\n${extraYaml}`;

async function runCommand(yaml, command, ...args) {
  const project = createWorkspace({ 'a.yaml': yaml });
  const formats = args.includes('--formats') ? [] : ['--formats', 'csv'];
  const result = await project.run(command, 'a.yaml', ...args, ...formats);
  return { ...result, file: (name) => project.read(`reports/a/${command}/${name}`) };
}

describe('compare', () => {
  it('reports the same attacks_to_fell for a creature whether it rarely or always falls', async () => {
    const extraYaml = 'runs: 20000\nvariants: { horde: { set: { sides.foes.members.zombie: 20 } } }';
    const { stdout } = await runCommand(duel('smart', 'werewolf', '{ zombie: 1 }', extraYaml), 'compare', '--json');
    const [alone, horde] = JSON.parse(stdout).results.map(
      ({ summary }) => summary.find(({ metric }) => metric === 'attacks_to_fell').value,
    );
    expect(alone / horde).toBeCloseTo(1, 1);
  });

  it('attributes a difference to the stat blocks, not to the systems', async () => {
    const { stdout } = await runCommand(duel('[arse, smart]', 'ogre', '{ orc: 3 }', 'runs: 5000'), 'compare');
    expect(stdout).toMatch(/With these stat blocks, \S+ is deadlier/);
    expect(stdout).toContain('written separately');
  });
});

describe('rank', () => {
  const STATUE = duel('smart', 'ogre', 'statue', 'runs: 100\ncreatures: { statue: { smart: 0 0 0 1000 0 } }');

  it.each(['win_rate', 'death_or_wipe_rate'])('calls a stalemate neither deadly nor easy by %s', async (metric) => {
    const { stdout, stderr } = await runCommand(STATUE, 'rank', '--metric', metric);
    expect(stdout).toMatch(/statue +stalemate +stalemate +stalemate/);
    expect(stdout).not.toMatch(/most dangerous.*statue/);
    expect(stderr).toContain('1 × statue');
  });

  it('gives creatures with the same stats the same grades, unless one is picked by name', async () => {
    const twins = (tactics) => `system: smart
runs: 500
creatures:
  imp: { smart: 0 0 0 1 0 }
  one: &caller { smart: { stats: 1 0 0 4 0, abilities: { call: { when: fight_start, effects: [{ summon: imp }] } } } }
  two: *caller
sides: { party: { members: ogre, tactics: ${tactics} }, foes: { members: one } }`;
    const fightsWith = async (tactics) => {
      const [{ creatures }] = JSON.parse((await runCommand(twins(tactics), 'rank', '--json')).stdout);
      return ['one', 'two'].map((name) => creatures.find(({ creature }) => creature === name).fights);
    };
    const [[one, two], [named, other]] = [
      await fightsWith('{ target: weakest }'),
      await fightsWith('{ target: [one, weakest] }'),
    ];
    expect(one).toEqual(two);
    expect(other).toEqual(two);
    expect(named).not.toEqual(other);
  });
});

describe('skills', () => {
  it('reports the same figure for the unmodified character with and without the build search', async () => {
    const args = ['--best', '--advances', '1', '--json'];
    const [study] = JSON.parse(
      (await runCommand(duel('smart', 'ogre', '{ orc: 3 }', 'runs: 500'), 'skills', ...args)).stdout,
    );
    expect(study.best.asWritten).toEqual(study.asWritten);
  });
});

describe('sweep', () => {
  // The true step in the win rate is 14.9 percentage points, right at the threshold for a cliff.
  it.each(['1', '2'])('marks a step that may or may not be a cliff, with seed %s', async (seed) => {
    const yaml = duel('smart', 'werewolf', 'brute', 'runs: 10000\ncreatures: { brute: { smart: 2 0 0 7 0 } }');
    const { stdout, file } = await runCommand(
      yaml,
      'sweep',
      '--vary',
      'creatures.brute.smart.armour=0..1',
      '--seed',
      seed,
    );
    expect(stdout).toMatch(/points \(.*\) .*on the line\n/);
    expect(stdout).not.toContain('No cliffs');
    expect(file('cliffs.csv')).toMatch(/on_the_line\r?\n.*,true\r?\n$/);
  });

  it('names both values of a cell', async () => {
    const vary = ['--vary', 'sides.foes.members.orc=1,5', '--vary', 'creatures.orc.smart.skill=1,3'];
    const { stdout } = await runCommand(duel('smart', 'ogre', 'orc', 'runs: 500'), 'sweep', ...vary);
    expect(stdout).toContain('at orc=5 and skill=3 to');
  });
});

describe('tune', () => {
  it('says when nothing comes near the target, and writes nothing', async () => {
    const args = ['--vary', 'sides.foes.members.ogre=1..4', '--target', '55%', '--write'];
    const { code, stdout, stderr } = await runCommand(
      duel('arse', 'werewolf', '{ ogre: 1 }', 'runs: 2000'),
      'tune',
      ...args,
    );
    expect(stdout).toContain('Nothing comes near 55%');
    expect(stdout).toContain('Vary something finer');
    expect(stdout).not.toContain('best');
    expect([code, stderr]).toEqual([1, expect.stringContaining('unchanged')]);
  });

  it('names each value of a pair', async () => {
    const yaml = duel('smart', 'ogre', 'orc', 'runs: 1000\nexpect: { party.win_rate: { min: 50% } }');
    const vary = ['--vary', 'sides.foes.members.orc=1,2', '--vary', 'creatures.orc.smart.resilience=1,30'];
    const { stdout, file } = await runCommand(yaml, 'tune', ...vary, '--formats', 'vega');
    expect(stdout).toContain('in the search: orc=2 and resilience=1.');
    expect(file('tune.vl.json')).toContain("1 × orc and orc's resilience at 1");
  });

  it('summarises many expect lines, and shows the worst', async () => {
    const extraYaml = `runs: 200
expect: { party.win_rate: { min: 99% } }
for_each: { creatures.ogre.smart.skill: 1..6, creatures.ogre.smart.resilience: 1..5 }`;
    const { stdout } = await runCommand(
      duel('smart', 'werewolf', 'ogre', extraYaml),
      'tune',
      '--vary',
      'sides.foes.members.ogre=1..2',
    );
    expect(stdout).toMatch(/It misses \d+ of 31 lines.*\n.*\n.*skill=6 .*resilience=5/);
    expect(stdout.split('\n').length).toBeLessThan(16);
  });
});
