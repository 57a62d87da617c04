/** For each ISO 4217 code, the symbols and words that denote no other currency. */
const SYMBOLS_BY_CODE = `EUR € euro euros евро|USD US$ U$S $US|CAD C$ CA$ CDN$|AUD A$ AU$|NZD NZ$|HKD HK$|SGD S$|TWD NT$
|MXN MX$|BRL R$ BR$|JMD J$|TTD TT$|MOP MOP$|DOP RD$|JPY 円|CNY 元 RMB CN¥|KRW ₩ 원|INR ₹ र|RUB ₽ руб р|UAH ₴ грн|PLN zł
|CZK Kč|HUF Ft|RON lei|BGN лв|TRY ₺ TL|ILS ₪|VND ₫ đ VNĐ|THB ฿ บาท|IDR Rp|MYR RM|PHP ₱|NGN ₦|KZT ₸ тг|GEL ₾|AMD ֏
|AZN ₼|AFN ؋|KHR ៛|LAK ₭|MNT ₮|BDT ৳|CRC ₡|PYG ₲|GHS ₵|PEN S/|CHF SFr|KWD KD|KES KSh|TZS TSh|RSD дин|IRR ریال`;

/** For each shared symbol, its currency by region. `*` is the currency in any other region. */
const REGIONAL_SYMBOLS: Record<string, Record<string, string>> = {
  $: { '*': 'USD', CA: 'CAD', AU: 'AUD', NZ: 'NZD', MX: 'MXN', AR: 'ARS', CL: 'CLP', CO: 'COP', SG: 'SGD', HK: 'HKD' },
  '£': { '*': 'GBP', EG: 'EGP' },
  '¥': { '*': 'JPY', CN: 'CNY' },
  '￥': { '*': 'JPY', CN: 'CNY' },
  kr: { SE: 'SEK', NO: 'NOK', DK: 'DKK', IS: 'ISK' },
  rs: { IN: 'INR', PK: 'PKR', LK: 'LKR', NP: 'NPR' },
  fr: { CH: 'CHF' },
  تومان: {},
};

const codesBySymbol = new Map(
  SYMBOLS_BY_CODE.split('|').flatMap((entry) => {
    const [code = '', ...symbols] = entry.trim().split(' ');
    return symbols.map((symbol) => [symbol.toLowerCase(), code] as const);
  }),
);
let isoCodes: Set<string> | undefined;

/** A currency symbol or code. `code` is undefined if the symbol is ambiguous. */
export interface CurrencyMark {
  code: string | undefined;
}

function lookUpCurrency(token: string, region = '*'): CurrencyMark | undefined {
  const symbol = token.toLowerCase();
  const regional = Object.hasOwn(REGIONAL_SYMBOLS, symbol) ? REGIONAL_SYMBOLS[symbol] : undefined;
  if (regional) return { code: regional[region] ?? regional['*'] };
  if (codesBySymbol.has(symbol)) return { code: codesBySymbol.get(symbol) };
  isoCodes ??= new Set(Intl.supportedValuesOf('currency'));
  const letters = token.replace('$', '');
  if (isoCodes.has(letters)) return { code: letters };
  if (/^(?:eur|usd|gbp|chf|pln|czk|sek|nok|dkk|ron)$/.test(symbol)) return { code: symbol.toUpperCase() };
  const sign = /\p{Sc}/u.exec(token)?.[0];
  if (!sign) return undefined;
  return sign === token ? { code: undefined } : lookUpCurrency(sign, region);
}

/** Returns the currency that is written directly after `prefix` and before `suffix`, the texts around a numeral. */
export function findAdjacentCurrency(prefix: string, suffix: string, region?: string): CurrencyMark | undefined {
  const before = /([\p{L}\p{Sc}]+\/?)[.:]? ?-?$/u.exec(prefix)?.[1];
  const after = /^(?:[.,] ?[-–]{1,2}|[kKM万]\b)? ?([円元원]|[\p{L}\p{Sc}]+)/u.exec(suffix)?.[1];
  const leading = before ? lookUpCurrency(before, region) : undefined;
  const trailing = after ? lookUpCurrency(after, region) : undefined;
  // In `$5 AUD`, the code is more specific than the symbol.
  return before === '$' && trailing?.code === after ? (trailing ?? leading) : (leading ?? trailing);
}
