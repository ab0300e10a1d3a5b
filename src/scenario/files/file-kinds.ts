const DOCUMENT_EXTENSIONS = ['.yaml', '.yml', '.json'];
const WORKBOOK_EXTENSIONS = ['.xlsx', '.xlsm', '.xls', '.ods'];
const SPREADSHEET_EXTENSIONS = ['.csv', '.tsv', ...WORKBOOK_EXTENSIONS];

/** The extensions of every kind of file that fairfight reads creatures from. */
export const INPUT_EXTENSIONS = [...DOCUMENT_EXTENSIONS, ...SPREADSHEET_EXTENSIONS];

const hasExtension = (file: string, extensions: readonly string[]): boolean =>
  extensions.some((extension) => file.toLowerCase().endsWith(extension));

export const isWorkbook = (file: string) => hasExtension(file, WORKBOOK_EXTENSIONS);
export const isSpreadsheet = (file: string) => hasExtension(file, SPREADSHEET_EXTENSIONS);
export const isInputFile = (file: string) => hasExtension(file, INPUT_EXTENSIONS);
