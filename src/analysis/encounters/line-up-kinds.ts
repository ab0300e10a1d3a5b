export const LINE_UP_KINDS = ['boss', 'band', 'pair', 'pack', 'horde', 'lone'] as const;
export type LineUpKind = (typeof LINE_UP_KINDS)[number];
