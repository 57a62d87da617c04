/** The languages whose month names and relative dates are recognized without a locale. */
const COMMON_LANGUAGES =
  'en de fr es pt it nl sv da nb fi pl cs sk hr sl hu ro bg ru uk el tr id ca lt lv et ar he hi th vi zh zh-Hant ja ko'.split(
    ' ',
  );
const RELATIVE_UNITS = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const;

/** An offset from the present. `count` is the sign if the phrase has a number, and the whole count otherwise. */
export interface RelativePhrase {
  unit: (typeof RELATIVE_UNITS)[number];
  count: number;
}

const monthTables = new Map<string, Map<string, number>>();
const phraseTables = new Map<string, Map<string, RelativePhrase>>();

/** Returns `text` in lower case, without diacritics or periods. */
const foldWord = (text: string): string =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f.]/g, '');

function createMonthTable(language: string): Map<string, number> {
  const table = new Map<string, number>(language === 'en' ? [['sept', 9]] : []);
  for (const month of ['long', 'short'] as const) {
    // Slavic languages inflect the name beside a day.
    for (const day of ['numeric', undefined] as const) {
      const format = new Intl.DateTimeFormat(language, { month, day, calendar: 'gregory', timeZone: 'UTC' });
      for (let index = 0; index < 12; index++) {
        const name = format.formatToParts(Date.UTC(2001, index, 15)).find(({ type }) => type === 'month')?.value ?? '';
        table.set(foldWord(name).replace(/^(?:de |d’)/, ''), index + 1);
      }
    }
  }
  return table;
}

/** Returns the month, from 1, that `word` names in `language` or English, or else in every language that has it. */
export function findMonth(word: string, language: string | undefined, searchesAll: boolean): number | undefined {
  const folded = foldWord(word);
  const lookUp = (tag: string) => monthTables.getOrInsertComputed(tag, createMonthTable).get(folded);
  if (!searchesAll) return (language ? lookUp(language) : undefined) ?? lookUp('en');
  const months = new Set(COMMON_LANGUAGES.flatMap((tag) => lookUp(tag) ?? []));
  return months.size === 1 ? [...months][0] : undefined;
}

/** Returns the lookup key of a relative date: its folded words, with `#` for the number. */
export const toPhraseKey = (text: string): string =>
  foldWord(text)
    .replace(/\d+/g, '#')
    .replace(/[\s'’]/g, '');

function createPhraseTable(language: string): Map<string, RelativePhrase> {
  const table = new Map<string, RelativePhrase>();
  for (const style of ['short', 'long', ...(language === 'en' ? (['narrow'] as const) : [])] as const) {
    const format = new Intl.RelativeTimeFormat(`${language}-u-nu-latn`, { style });
    for (const unit of RELATIVE_UNITS) {
      // These counts cover every plural category.
      for (const count of [-1, -2, -3, -5, -11, -21, 1, 2, 3, 5, 11, 21]) {
        const phrase = format.format(count, unit);
        table.set(toPhraseKey(phrase), { unit, count: /\d/.test(phrase) ? Math.sign(count) : count });
      }
    }
  }
  const named = new Intl.RelativeTimeFormat(language, { numeric: 'auto' });
  for (const count of [-2, -1, 0, 1]) {
    const phrase = named.format(count, 'day');
    if (!/\p{Nd}/u.test(phrase)) table.set(toPhraseKey(phrase), { unit: 'day', count });
  }
  return table;
}

/** Returns the meaning of the phrase `key` in `language` or English, or with `searchesAll` in any common language. */
export function findRelativePhrase(
  key: string,
  language: string | undefined,
  searchesAll: boolean,
): RelativePhrase | undefined {
  for (const tag of searchesAll ? COMMON_LANGUAGES : [language ?? 'en', 'en']) {
    const phrase = phraseTables.getOrInsertComputed(tag, createPhraseTable).get(key);
    if (phrase) return phrase;
  }
  return undefined;
}
