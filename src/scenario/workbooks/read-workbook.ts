import { unzipSync } from 'fflate';
import { LIMITS } from '../../schema/fields.js';
import { FileFault } from '../file-system.js';
import type { Grid } from '../sheets/grid.js';
import { readOds } from './ods.js';
import { readXls } from './xls.js';
import { readXlsx } from './xlsx.js';
import type { Archive } from './xml.js';

const isZip = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b;

/** These parts of an archive hold no cells, so a fault in one of them must not refuse the workbook. */
const EXTRAS = /(^|\/)(drawings|charts|pivot\w*|externalLinks|tables|docProps|worksheets\/_rels)\//;

/** The size is summed from the archive's index, so an oversized workbook is refused before anything is unpacked. */
function unpack(bytes: Uint8Array): Archive {
  let size = 0;
  const measure = ({ originalSize }: { originalSize: number }): boolean => {
    size += originalSize;
    return false;
  };
  unzipSync(bytes, { filter: measure });
  if (size > LIMITS.unpackedBytes) {
    throw new FileFault(
      `it is over the limit of ${LIMITS.unpackedBytes / 1e6} MB when unpacked; put the bestiary into a workbook of its own`,
    );
  }
  return unzipSync(bytes, { filter: ({ name }) => /\.(xml|rels)$/.test(name) && !EXTRAS.test(name) });
}

/** Reads every sheet of an .xlsx, .xlsm, .ods or .xls file, whichever its content is. Throws a `FileFault`. */
export async function readWorkbook(bytes: Uint8Array): Promise<Grid[]> {
  try {
    if (!isZip(bytes)) return await readXls(bytes);
    const archive = unpack(bytes);
    return 'content.xml' in archive ? readOds(archive) : await readXlsx(archive);
  } catch (error) {
    if (error instanceof FileFault) throw error;
    throw new FileFault('it is damaged, locked with a password, or not a workbook; save it again as .xlsx');
  }
}
