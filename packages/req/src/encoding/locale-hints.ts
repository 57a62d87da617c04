const LANG_ATTRIBUTE = /<html\s[^<>]*?\blang\s*=\s*["']?([a-z]{2,3}(?:[-_][a-z]{2,4})?)/i;
const SEARCHED_BYTES = 4096;
/** Country codes that are mostly registered as words. */
const GENERIC_DOMAIN = /^(?:cc|co|fm|me|tv|ws)$/;

/** The legacy encodings of each script, or of each language that uses the Latin script. */
const ENCODINGS_BY_LOCALE = Object.entries({
  'ca da de es eu fi fr ga gl is it nb nl nn no pt sv': ['windows-1252'],
  'bs cs hr hu pl ro sk sl': ['windows-1250', 'iso-8859-2'],
  'az tr': ['windows-1254'],
  'et lt lv': ['windows-1257'],
  vi: ['windows-1258'],
  Cyrl: ['windows-1251', 'koi8-r', 'koi8-u', 'ibm866', 'x-mac-cyrillic', 'iso-8859-5'],
  Grek: ['windows-1253', 'iso-8859-7'],
  Hebr: ['windows-1255'],
  Arab: ['windows-1256'],
  Thai: ['windows-874'],
  Hans: ['gbk'],
  Hant: ['big5'],
  Jpan: ['shift_jis', 'euc-jp'],
  Kore: ['euc-kr'],
});

function findEncodings(languageTag: string): string[] | undefined {
  try {
    const { language, script = '' } = new Intl.Locale(languageTag.replace('_', '-')).maximize();
    const key = script === 'Latn' ? language : script;
    return ENCODINGS_BY_LOCALE.find(([keys]) => keys.split(' ').includes(key))?.[1];
  } catch {
    return undefined;
  }
}

/** The encodings that the `lang` of the page `body` suggests, or else the country code of `url`. English suggests none. */
export function listHintedEncodings(body: Buffer, url: string): string[] {
  const languageTag = LANG_ATTRIBUTE.exec(body.toString('latin1', 0, SEARCHED_BYTES))?.[1];
  const country = /\.([a-z]{2})\.?$/.exec(URL.parse(url)?.hostname ?? '')?.[1];
  const countryTag = country && !GENERIC_DOMAIN.test(country) && `und-${country}`;
  return (languageTag && findEncodings(languageTag)) || (countryTag && findEncodings(countryTag)) || [];
}
