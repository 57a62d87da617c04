import { chardet, iconv, jschardet } from '../platform/lazy.cjs';
import { guessAlphabetEncoding } from './alphabets.js';
import { resolveEncoding } from './labels.js';
import { listHintedEncodings } from './locale-hints.js';

/** A larger sample does not raise the confidence. */
const SAMPLE_BYTES = 4096;
const SEARCHED_BYTES = 256 * 1024;
/** Below this margin, a few CJK characters may resemble an alphabet's letters by chance. */
const CERTAIN_MARGIN = { default: 6, againstHint: 12 };
/** Up to this many non-ASCII bytes that fit no alphabet's letter frequencies are taken for CJK or Latin. */
const MAX_SHORT_BYTES = 16;
/** The factors of an encoding's confidence. */
const WEIGHTS = { hinted: 4, western: 1.1, westernAlphabet: 1.45 };
/** The non-ASCII letters of French, German, Italian, Spanish, Portuguese, Danish and Swedish. */
const WESTERN_ALPHABETS = ['àâçèéêëîïôùû', 'äéöüß', 'àèéìòù', 'áéíñóúü¡¿ºª', 'àáâãçéêíóôõúºª', 'åæéø', 'åäéö'];

/** The WHATWG name of each candidate, by its name in jschardet. */
const LATIN_AND_CJK_ENCODINGS = {
  cp1252: 'windows-1252',
  cp1250: 'windows-1250',
  'iso8859-2': 'iso-8859-2',
  cp1254: 'windows-1254',
  cp1257: 'windows-1257',
  cp1258: 'windows-1258',
  gb18030: 'gbk',
  big5hkscs: 'big5',
  cp932: 'shift_jis',
  euc_jis_2004: 'euc-jp',
  cp949: 'euc-kr',
};
const ALL_ENCODINGS = {
  ...LATIN_AND_CJK_ENCODINGS,
  cp1251: 'windows-1251',
  'koi8-r': 'koi8-r',
  'koi8-u': 'koi8-u',
  cp866: 'ibm866',
  'mac-cyrillic': 'x-mac-cyrillic',
  'iso8859-5': 'iso-8859-5',
  cp1253: 'windows-1253',
  'iso8859-7': 'iso-8859-7',
  cp1255: 'windows-1255',
  'iso8859-8': 'windows-1255',
  cp1256: 'windows-1256',
  'iso8859-6': 'iso-8859-6',
  cp874: 'windows-874',
};

/** Punctuation and symbols of windows-1252, in positions where they are unlikely to be letters of another encoding. */
const WESTERN_SYMBOL =
  /(?<![\x80-\xff])(?:[\x80\x85\x91-\x97\x99\xa0\xab\xbb]|[\xa3\xa5\xa7\xa9\xae\xb0\xb7\xbd\xd7](?![a-z]))(?![\x80-\xff])/g;

/** Returns the text runs that contain non-ASCII bytes, as Latin-1. Markup would skew the statistics. */
function extractSample(body: Buffer): string {
  const start = Math.max(0, body.findIndex((byte) => byte > 0x7f) - 64);
  let sample = '';
  for (const [run] of body.toString('latin1', start, start + SEARCHED_BYTES).matchAll(/[^<>"\n]+/g)) {
    if (/[\x80-\xff]/.test(run)) sample += `${run} `;
    if (sample.length >= SAMPLE_BYTES) break;
  }
  return sample.slice(0, SAMPLE_BYTES);
}

/** chardet is certain of a paragraph of CJK text, which saves the 80 ms in which jschardet loads its models. */
function findCertainEncoding(sample: Buffer): string | undefined {
  const [best, second] = chardet().analyse(sample);
  const isCertain = best?.confidence === 100 && second?.confidence !== 100 && !best.name.startsWith('UTF');
  return isCertain ? resolveEncoding(best.name)?.replace('gb18030', 'gbk') : undefined;
}

/** jschardet's models miss most katakana, and kana are rare in any other language. */
function findJapaneseEncoding(sample: Buffer): string | undefined {
  return ['shift_jis', 'euc-jp'].find((encoding) => {
    const text = iconv().decode(sample, encoding);
    const kanaCount = text.match(/[ぁ-んァ-ヶー]/g)?.length ?? 0;
    const characterCount = text.match(/\P{ASCII}/gu)?.length ?? 0;
    // The sample may end inside a character.
    return kanaCount >= Math.max(3, characterCount / 3) && !text.slice(0, -1).includes('\ufffd');
  });
}

/** Most undeclared pages are in windows-1252, and jschardet has little evidence in a few accented letters. */
function getWesternWeight(sample: Buffer): number {
  const letters =
    sample
      .toString('latin1')
      .replace(WESTERN_SYMBOL, '')
      .toLowerCase()
      .match(/\P{ASCII}/gu) ?? [];
  const isOneLanguage = WESTERN_ALPHABETS.some((alphabet) => letters.every((letter) => alphabet.includes(letter)));
  return isOneLanguage ? WEIGHTS.westernAlphabet : WEIGHTS.western;
}

function findLikeliestEncoding(sample: Buffer, candidates: Record<string, string>, hinted: string[]): string {
  const options = { includeEncodings: Object.keys(candidates), ignoreThreshold: true, compatNames: false };
  let best = { encoding: hinted[0] ?? 'windows-1252', score: 0 };
  for (const { encoding: name, confidence } of jschardet().chardet.detectAll(sample, options)) {
    const encoding = candidates[name ?? ''];
    if (!encoding) continue;
    const weight = hinted.includes(encoding)
      ? WEIGHTS.hinted
      : encoding === 'windows-1252'
        ? getWesternWeight(sample)
        : 1;
    if (confidence * weight > best.score) best = { encoding, score: confidence * weight };
  }
  return best.encoding;
}

/** The likeliest encoding of the `body` from `url`, which declares none and is not valid UTF-8. */
export function guessEncoding(body: Buffer, url: string): string {
  const sample = extractSample(body);
  const hinted = listHintedEncodings(body, url);
  if (hinted.length === 0 && !/[\x80-\xff]/.test(sample.replace(WESTERN_SYMBOL, ''))) return 'windows-1252';
  // Words in another alphabet are runs of non-ASCII bytes. Without one, "è" is not a Cyrillic word.
  const alphabet = /[\x80-\xff]{3}/.test(sample) ? guessAlphabetEncoding(sample) : undefined;
  const isAgainstHint = hinted.length > 0 && !hinted.includes(alphabet?.encoding ?? '');
  if (alphabet && alphabet.margin > CERTAIN_MARGIN[isAgainstHint ? 'againstHint' : 'default']) return alphabet.encoding;
  const bytes = Buffer.from(sample, 'latin1');
  const certain = findCertainEncoding(bytes);
  if (certain && (hinted.length === 0 || hinted.includes(certain))) return certain;
  const japanese = findJapaneseEncoding(bytes);
  if (japanese && !hinted.includes('big5')) return japanese;
  const mayBeAlphabet =
    alphabet &&
    (alphabet.margin > 0 || hinted.length > 0 || bytes.filter((byte) => byte > 0x7f).length > MAX_SHORT_BYTES);
  return findLikeliestEncoding(bytes, mayBeAlphabet ? ALL_ENCODINGS : LATIN_AND_CJK_ENCODINGS, hinted);
}
