/** Users' text less what would act on a terminal, break XML or turn the text around. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu, '\ufffd');
