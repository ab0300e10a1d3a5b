import { unzipSync } from 'fflate';
import { LIMITS } from '../../schema/limits.js';
import { FileError } from '../files/file-system.js';
import type { Worksheet } from '../files/worksheet.js';
import { readOds } from './ods.js';
import { readXls } from './xls.js';
import { readXlsx } from './xlsx.js';
import type { Archive } from './xml.js';

const isZip = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b;

/** These parts of an archive hold no cells. They are skipped, so that an error in one cannot reject the workbook. */
const IGNORED_PARTS = /(^|\/)(drawings|charts|pivot\w*|externalLinks|tables|docProps|worksheets\/_rels)\//;

/** A first pass unpacks nothing and only sums the sizes, so that an oversized workbook is rejected unread. */
function unpack(bytes: Uint8Array): Archive {
  let size = 0;
  const measure = ({ originalSize }: { originalSize: number }): boolean => {
    size += originalSize;
    return false;
  };
  unzipSync(bytes, { filter: measure });
  if (size > LIMITS.unpackedBytes) {
    const cause = `it is over the limit of ${LIMITS.unpackedBytes / 1e6} MB when unpacked`;
    throw new FileError(`${cause}; put the bestiary into a workbook of its own`);
  }
  return unzipSync(bytes, { filter: ({ name }) => /\.(xml|rels)$/.test(name) && !IGNORED_PARTS.test(name) });
}

/** Reads every worksheet of an .xlsx, .xlsm, .ods or .xls file, whatever its extension, or throws a `FileError`. */
export async function readWorkbook(bytes: Uint8Array): Promise<Worksheet[]> {
  try {
    if (!isZip(bytes)) return await readXls(bytes);
    const archive = unpack(bytes);
    return 'content.xml' in archive ? readOds(archive) : await readXlsx(archive);
  } catch (error) {
    if (error instanceof FileError) throw error;
    throw new FileError('it is damaged, locked with a password, or not a workbook; save it again as .xlsx');
  }
}
