/** Formats `count` followed by its noun, `singular` or `plural`: `1 guess`, `7 guesses`. */
export const formatCount = (count: number, singular: string, plural = `${singular}s`): string =>
  `${count} ${count === 1 ? singular : plural}`;

/** Joins `items` with commas, and with `conjunction` before the last item: `a`, `a and b`, `a, b and c`. */
export const formatList = (items: readonly (string | number)[], conjunction = 'and'): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;

/** Returns `text` with its first character in upper case. */
export const capitalizeFirstLetter = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Formats `value`, which must be below 1,000,000, with a thousands separator: `5,040`, `1,836.6`. */
export const formatNumber = (value: number, fractionDigits = 0): string =>
  value.toFixed(fractionDigits).replace(/\B(?=\d{3}(\.|$))/, ',');
