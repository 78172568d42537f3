/** A calendar date as the number of days since 1 January 1970, so consecutive dates always differ by 1. */
export type Day = number;

/** Returns the current time in milliseconds since the Unix epoch. */
export type Clock = () => number;

/** The number of milliseconds in a day that has no daylight saving transition. */
export const DAY_MS = 86_400_000;

/** Returns the date of the timestamp `time` in the server's time zone. */
export function getLocalDay(time: number): Day {
  const localDate = new Date(time);
  return Date.UTC(localDate.getFullYear(), localDate.getMonth(), localDate.getDate()) / DAY_MS;
}

/** Returns the timestamp at which `day` starts in the server's time zone. */
export const getDayStartTime = (day: Day): number => new Date(1970, 0, 1 + day).getTime();

/** Returns the weekday of `day`, from 0 for Monday to 6 for Sunday. Day 0 was a Thursday. */
export const getWeekdayIndex = (day: Day): number => (day + 3) % 7;

// A `Day` converts to midnight UTC, so these formats must not apply the server's time zone.
const DATE_FORMAT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
const WEEKDAY_FORMAT = new Intl.DateTimeFormat('en-GB', { weekday: 'long', timeZone: 'UTC' });

/** Formats `day` as in `3 January 2027`. */
export const formatDate = (day: Day): string => DATE_FORMAT.format(day * DAY_MS);

/** Formats `day` as in `Sunday 3 January 2027`. */
export const formatDateWithWeekday = (day: Day): string =>
  `${WEEKDAY_FORMAT.format(day * DAY_MS)} ${formatDate(day)}`;
