const DAY_MS = 86_400_000;
const LOCALES = 'en de fr es it pt nl sv da pl cs ru tr'.split(' ');
const ENGLISH_MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const YEAR = '(?<!\\d)(?<year>(?:1[89]|2[0-2])\\d\\d)';
const MONTH_NAME = `(?<![a-z])(?:${ENGLISH_MONTHS.join('|')})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?(?![a-z])`;
const MONTH = `(?<month>0?[1-9]|1[0-2]|${MONTH_NAME})`;

export const MONTH_NAMES_IN_URL = new RegExp(MONTH_NAME, 'gi');

const URL_DATES = [
  `${YEAR}[-/_.]${MONTH}(?:[-/_.](?<day>\\d\\d?))?(?!\\d)`,
  `${YEAR}(?<month>0[1-9]|1[0-2])(?<day>[0-3]\\d)?(?!\\d)`,
  `(?<!\\d)(?:(?<day>\\d\\d?)[-/_.])?${MONTH}[-/_.]${YEAR}(?!\\d)`,
  `^(?=.*?[?&/](?:y|yr|\\w{0,12}year)[=/]${YEAR})(?=.*?[?&/](?:m|mo|mon|\\w{0,12}month)[=/]${MONTH}(?!\\d))` +
    '(?:(?=.*?[?&/](?:d|\\w{0,12}day)[=/](?<day>\\d\\d?))|)',
].map((source) => new RegExp(source, 'i'));

/** The date in a URL's path and query, in days since 1970, if it names at least a year and a month. */
export function parseUrlDay(pathAndQuery: string): number | undefined {
  for (const pattern of URL_DATES) {
    const { year, month, day = '1' } = pattern.exec(pathAndQuery)?.groups ?? {};
    if (!year || !month) continue;
    const monthIndex = /\d/.test(month) ? Number(month) - 1 : ENGLISH_MONTHS.indexOf(month.slice(0, 3).toLowerCase());
    return Date.UTC(Number(year), monthIndex, Number(day)) / DAY_MS;
  }
  const seconds = /(?<!\d)(\d{8}00)(?:000)?(?!\d)/.exec(pathAndQuery)?.[1];
  return seconds === undefined ? undefined : Number(seconds) / 86_400;
}

let calendarNames: Set<string> | undefined;

/** The names of the months and weekdays in `LOCALES`, in lower case. */
function listCalendarNames(): Set<string> {
  // The first days of a year's months cover every weekday.
  const dates = Array.from({ length: 12 }, (_, month) => new Date(2024, month, 1));
  const formats = (['long', 'short'] as const).flatMap((style): Intl.DateTimeFormatOptions[] => [
    { month: style },
    { weekday: style, day: 'numeric', month: style },
  ]);
  const formatters = LOCALES.flatMap((locale) => formats.map((format) => new Intl.DateTimeFormat(locale, format)));
  const text = formatters.flatMap(({ format }) => dates.map(format)).join(' ');
  return new Set([...(text.toLowerCase().match(/\p{L}+/gu) ?? []), 'week']);
}

/** Removes the dates from `text`: calendar names, years, and the one- or two-digit numbers beside them. */
export function removeDates(text: string): string {
  calendarNames ??= listCalendarNames();
  return text
    .replace(/(?<!\d)(?:1[89]|2[0-2])\d\d(?:[01]\d(?:[0-3]\d)?)?(?!\d)/g, '§')
    .replace(/\p{L}+/gu, (word) => (calendarNames?.has(word.toLowerCase()) ? '§' : word))
    .replace(/(?:§|(?<!\d)\d\d?(?!\d)(?:st|nd|rd|th)?|[ ,./_–年月日-]){1,40}/g, (run) =>
      run.includes('§') ? ' ' : run,
    );
}

/** Whether `words` include every day number of a month. */
export function hasMonthGrid(words: readonly string[]): boolean {
  const dayNumbers = new Set(words.filter((word) => /^\d\d?$/.test(word)).map(Number));
  return Array.from({ length: 28 }, (_, index) => index + 1).every((day) => dayNumbers.has(day));
}
