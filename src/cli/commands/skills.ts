import { booleanFlag, defineCommand, METRIC_FLAG, SHARED_FLAGS, valueFlag } from '../args/flags.js';

export const skills = defineCommand({
  name: 'skills',
  files: '<files..>',
  description: 'Weigh each skill against its price, and find the best builds',
  flags: {
    character: valueFlag("Whose skills to weigh (default: the first side's only member; with --list, all its members)"),
    best: booleanFlag('Also search the legal builds for the best ten'),
    list: booleanFlag('Judge the skill list itself, over many builds of every character'),
    budget: valueFlag(
      "With --best or --list, under ARSE: the SP to build with (default: the character's budget, or 24)",
    ),
    advances: valueFlag(
      "With --best or --list, under S.M.A.R.T.: the advances to build with (default: the character's)",
    ),
    ...METRIC_FLAG,
    ...SHARED_FLAGS,
  },
  examples: [
    ['vault.yaml --character wren', "What each rank of Wren's skills and stats is worth"],
    ['fights/ --character fighter --best', 'The best ten fighters, over a folder of fights'],
    ['duel.yaml --best --budget 40', 'The best ten builds of 40 SP'],
    ['adventures/ --list', 'Which skills are a must, which a waste, and which never come up'],
  ],
});
