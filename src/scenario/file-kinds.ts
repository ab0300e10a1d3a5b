const DOCUMENT_ENDINGS = ['.yaml', '.yml', '.json'];
const WORKBOOK_ENDINGS = ['.xlsx', '.xlsm', '.xls', '.ods'];
const SPREADSHEET_ENDINGS = ['.csv', '.tsv', ...WORKBOOK_ENDINGS];

/** The endings of every kind of file that fairfight reads creatures from. */
export const INPUT_ENDINGS = [...DOCUMENT_ENDINGS, ...SPREADSHEET_ENDINGS];

const endsInOneOf =
  (endings: readonly string[]) =>
  (file: string): boolean =>
    endings.some((ending) => file.toLowerCase().endsWith(ending));

export const isWorkbook = endsInOneOf(WORKBOOK_ENDINGS);
export const isSpreadsheet = endsInOneOf(SPREADSHEET_ENDINGS);
export const isInputFile = endsInOneOf(INPUT_ENDINGS);
