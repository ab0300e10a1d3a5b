import { command, METRIC_FLAG, one, SHARED_FLAGS, toggle } from '../flags.js';

export const flags = {
  character: one("Whose skills to weigh (default: the first side's only member; with --list, all its members)"),
  best: toggle('Also search the legal builds for the best ten'),
  list: toggle('Judge the skill list itself, over many builds of every character'),
  budget: one("With --best or --list, under ARSE: the SP to build with (default: the character's budget, or 24)"),
  advances: one("With --best or --list, under S.M.A.R.T.: the advances to build with (default: the character's)"),
  ...METRIC_FLAG,
  ...SHARED_FLAGS,
};

export const skills = command({
  name: 'skills',
  files: '<files..>',
  describe: 'Weigh each skill against its price, and find the best builds',
  flags,
  examples: [
    ['vault.yaml --character wren', "What each rank of Wren's skills and stats is worth"],
    ['fights/ --character fighter --best', 'The best ten fighters, over a folder of fights'],
    ['duel.yaml --best --budget 40', 'The best ten builds of 40 SP'],
    ['adventures/ --list', 'Which skills are a must, which a waste, and which never come up'],
  ],
});
