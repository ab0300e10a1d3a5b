import { existsSync, readFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { command } from '../../report/model/build.js';
import { valueCell } from '../../report/model/data-table.js';
import { commandLine } from '../../report/text/command-line.js';
import { isSpreadsheet, isWorkbook } from '../../scenario/files/file-kinds.js';
import { InputError } from '../../scenario/input-error.js';
import { isFolder } from '../input/disk.js';
import { planReplace } from '../output/keep-edits.js';
import { changeFiles } from '../output/write-files.js';
import { SCHEMA_FILE } from '../package-files.js';
import type { Session } from '../session.js';

const SCHEMA_NAME = 'fairfight.schema.json';

const STARTER_SCENARIO = `# yaml-language-server: $schema=./${SCHEMA_NAME}
# The line above gives editors such as VS Code hints and checks as you type.
version: 2
name: Guards against an ogre

# Each creature has a block for each system that you want to play it in.
creatures:
  guard:
    arse:
      stats: { alpha: 3, beta: 2, gamma: 0 } # HP is 6 x the highest
      skills: { melee: 3 }
      def: 4
      weapons:
        sword: { damage: moderate } # low, moderate, high, very_high, a number, or dice such as 1d6+1
    smart: 2 0 1 2 0 # SKILL, MAGIC, ARMOUR, RESILIENCE, TRICKERY

# The first side is the player characters.
sides:
  party:
    members: { guard: 2 }
    tactics: { play: sensible } # or careless; add orders such as target: weakest, or flee_below: 25%
  foes:
    members: { ogre: 1, orc: 1 } # built in, as are zombie, werewolf, vampire and dragon

# More matchups, each with results of its own. Any value has a dotted path.
# variants:
#   two_ogres:
#     set: { sides.foes.members.ogre: 2 }

# What "fairfight check" holds the fight to, and "fairfight tune" aims for.
expect:
  party.win_rate: { min: 40%, max: 95% }
`;

const [COLUMNS, ...ROWS] = [
  'Name|Extends|Tags|Strength|Agility|Melee|Ranged|Hit Points|Defence|Speed|Weapon|Damage|Attacks|Range|S.M.A.R.T.|Abilities|Description',
  'Bandit||human|2|1|2||8|4|6|axe|moderate|1||2 0 1 1 0||Wants your purse.',
  'Bandit Chief|Bandit||3||3||18|5|||high|||3 0 2 3 1||An empty cell is as for Bandit.',
  'Lookout||human|1|2|1|3|6|3|6|bow|1d6|1|30|2 0 0 1 1||Shoots from the trees.',
].map((line) => line.split('|'));

async function starterSpreadsheet(file: string): Promise<string | Uint8Array> {
  if (!isWorkbook(file)) return stringify([COLUMNS, ...ROWS], { delimiter: /tsv$/i.test(file) ? '\t' : ',' });
  if (!/\.xlsx$/i.test(file)) throw new InputError(`${file}: init writes a spreadsheet as .xlsx, .csv or .tsv only`);
  const { toXlsx } = await import('../../report/exporters/xlsx.js');
  const rows = ROWS.map((cells) => cells.map(valueCell));
  return toXlsx([{ kind: 'data', name: 'Bestiary', columns: COLUMNS, rows }]);
}

/** A folder gets `encounter.yaml` inside it. A name with no YAML or spreadsheet extension gets `.yaml` added. */
function outputPathFor(input: string): string {
  const isEmptyOrEndsInSlash = /(^|[\\/])$/.test(input);
  if (isEmptyOrEndsInSlash || isFolder(input)) return join(input, 'encounter.yaml');
  return /\.ya?ml$/i.test(input) || isSpreadsheet(input) ? input : `${input}.yaml`;
}

export async function handle(session: Session): Promise<void> {
  const file = outputPathFor(session.flags.files[0] ?? '');
  if (existsSync(file))
    throw new InputError(
      `${file} is there already, and stays as it is. Name another file: fairfight init NAME${extname(file)}`,
    );
  if (isSpreadsheet(file)) {
    changeFiles([[file, await starterSpreadsheet(file)]]);
    session.print([
      `Wrote ${file}. Give each of your creatures a row, and then:`,
      command(commandLine(['validate', file])),
    ]);
    return;
  }
  // Nothing records who wrote an existing schema file, so one that differs is always kept under another name.
  const schema = planReplace(join(dirname(file), SCHEMA_NAME), readFileSync(SCHEMA_FILE), () => false);
  changeFiles([...schema.changes, [file, STARTER_SCENARIO]]);
  session.warn(schema.notices);
  session.print([`Wrote ${file}, and ${SCHEMA_NAME} for your editor. Next:`, command(commandLine(['run', file]))]);
}
