/** Counts the non-overlapping occurrences of `substring` in `text`, without allocating an array. */
export function countOccurrences(text: string, substring: string): number {
  let count = 0;
  for (
    let index = text.indexOf(substring);
    index >= 0;
    index = text.indexOf(substring, index + substring.length)
  )
    count++;
  return count;
}
