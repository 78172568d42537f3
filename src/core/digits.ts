const isDecimalDigit = (codePoint: number) => /\p{Nd}/u.test(String.fromCodePoint(codePoint));

/** Returns `text` with each non-ASCII decimal digit (`３`, `٣`, `३`) replaced by its ASCII equivalent. */
export function normalizeDigits(text: string): string {
  return text.replace(/(?![0-9])\p{Nd}/gu, (digit) => {
    // Unicode encodes each script's digits as ten consecutive code points from 0 to 9, and such runs can be adjacent.
    // A digit's value is therefore the number of digits directly before its code point, modulo 10.
    const codePoint = digit.codePointAt(0) ?? 0;
    let precedingDigitCount = 0;
    while (isDecimalDigit(codePoint - precedingDigitCount - 1)) precedingDigitCount++;
    return String(precedingDigitCount % 10);
  });
}
