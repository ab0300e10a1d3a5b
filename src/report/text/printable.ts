/** Substitutes U+FFFD for characters that could control a terminal, break XML or reverse the text direction. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu, '\ufffd');
