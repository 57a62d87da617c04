// A letter-frequency model of the single-byte encodings of non-Latin scripts. jschardet takes much Bulgarian for Mac
// Cyrillic, and is less accurate on a few words.
import { iconv } from '../platform/lazy.cjs';

/** Each language's letters from the most to the least frequent. The first encoding is the most common. */
const SCRIPTS = [
  {
    encodings: ['windows-1251', 'koi8-r', 'koi8-u', 'ibm866', 'x-mac-cyrillic', 'iso-8859-5'],
    alphabets: [
      'оеаинтрсвлкпдмяузыьбйчгжхцюшщфэёъ', // Russian
      'аноиевтріксплудмзябьчйгжцєхюшфїщґ', // Ukrainian
      'аениотрсвдклпзмъябучгжцшщйфхюь', // Bulgarian
      'аеионртскпувдмзлјгбчњшцљжћфхђџ', // Serbian
      'аоеитнрсквдплмзујчбгњцжшфќхѓџѕљ', // Macedonian
      'аныркелітвпдсяоцмзуьўэчгбшйжюфхё', // Belarusian
    ],
    vowels: 'аеёиоуыэюяієїъ',
  },
  {
    encodings: ['windows-1253', 'iso-8859-7'],
    alphabets: ['αοετινρσμηπκυςλίγδόέήάχθωύφώβξζψϊΐϋ'],
    vowels: 'αοειηυωίόέήάύώ',
  },
  { encodings: ['windows-874'], alphabets: ['านร่อกมง้เัดลีวยบตสทแไิหขพคจปืูะำช์ใุถ็โผฟซภณญึษธศๆฉฏฐฝ๊๋ฤฮฎฒฑฆฯฬ'] },
  { encodings: ['windows-1255'], alphabets: ['יותמלהרנאשבקפדסעגםחטכןצזךץף'] },
  {
    encodings: ['windows-1256'],
    alphabets: ['اليمرتوةنفدعسبهحقكأصطجخإذشضزغىثئظءؤآ', 'اينرهدتموبشسکلفپزگعخقصجحچطظضذآغثژئك'],
  },
];

const SAMPLE_BYTES = 1024;
/** Between the score of text in the right encoding, about -3.3 for each non-ASCII byte, and that of other bytes. */
const MIN_SCORE_PER_BYTE = -4.5;
/** Log-probabilities. */
const SCORES = {
  punctuation: -6.5,
  otherCharacter: -12,
  capital: -1,
  capitalInWord: -7,
  misplaced: -6,
  cluster: -2.5,
  rareEncoding: -1.5,
};
const PUNCTUATION = '\xa0«»„“”‘’–—…•·°©®™№€،؛؟';
/** Letters that only end a word, marks that only follow a consonant, and vowels that only precede one. */
const FINAL_LETTER = /[ςםןךףץةى]/;
const DEPENDENT_LETTER = /[ьыъ\u0e30-\u0e3a\u0e47-\u0e4e]/;
const MISPLACED_THAI =
  /[^ก-ฮ][\u0e31\u0e34-\u0e3a\u0e47]|[เ-ไ][^ก-ฮ]|[^ก-ฮ\u0e31\u0e34-\u0e39][\u0e48-\u0e4c]|^ [ก-ฮ]{4,}$/g;

/** The frequency of a letter by its rank, after Gusein-Zade, which fits most alphabets. */
const scoreRank = (rank: number, size: number) => Math.log(Math.log((size + 1) / (rank + 1)) / size);

function scoreLetters(counts: Map<string, number>, alphabet: string): number {
  let score = 0;
  for (const [character, count] of counts) {
    const rank = alphabet.indexOf(character);
    const fallback = PUNCTUATION.includes(character) ? SCORES.punctuation : SCORES.otherCharacter;
    score += count * (rank < 0 ? fallback : scoreRank(rank, alphabet.length));
  }
  return score;
}

/** Penalizes what a wrong decoding gives: mixed case or scripts in a word, and unpronounceable runs. */
function scoreWord(word: string, vowels: string | undefined): number {
  const lower = word.toLowerCase();
  const countMatches = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;
  let score = countMatches(word, /\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}/gu) * SCORES.capitalInWord;
  if (word !== lower) score += SCORES.capital * (word === word.toUpperCase() ? Math.min(word.length, 2) : 1);
  const misplacedCount =
    countMatches(lower, /[a-z](?=[^a-z])|[^a-z](?=[a-z])/g) +
    countMatches(` ${lower}`, MISPLACED_THAI) +
    Number(FINAL_LETTER.test(lower.slice(0, -1))) +
    Number(DEPENDENT_LETTER.test(lower.charAt(0)));
  score += misplacedCount * SCORES.misplaced;
  if (!vowels) return score;
  const shape = Array.from(lower, (letter) => (vowels.includes(letter) ? 'v' : 'c')).join('');
  return score + countMatches(shape, /(?=c{4}|v{3}|^c{2,}$)|(?<=.{15})./g) * SCORES.cluster;
}

/** Returns the likeliest of these encodings for the byte string `bytes`. A `margin` of 0 means that none fits. */
export function guessAlphabetEncoding(bytes: string): { encoding: string; margin: number } {
  // A repeated word is no further evidence.
  const sample = Buffer.from([...new Set(bytes.split(' '))].join(' ').slice(0, SAMPLE_BYTES), 'latin1');
  const byteCount = sample.filter((byte) => byte > 0x7f).length;
  let best = { encoding: '', score: MIN_SCORE_PER_BYTE * byteCount };
  for (const { encodings, alphabets, vowels } of SCRIPTS) {
    for (const encoding of encodings) {
      const text = iconv().decode(sample, encoding);
      const counts = new Map<string, number>();
      for (const character of text.toLowerCase().match(/\P{ASCII}/gu) ?? [])
        counts.set(character, (counts.get(character) ?? 0) + 1);
      let total = Math.max(...alphabets.map((alphabet) => scoreLetters(counts, alphabet)));
      if (encoding !== encodings[0]) total += SCORES.rareEncoding;
      // Words only lower the score.
      if (total <= best.score) continue;
      for (const [word] of text.matchAll(/[\p{L}\p{M}]+/gu))
        if (/\P{ASCII}/u.test(word)) total += scoreWord(word, vowels);
      if (total > best.score) best = { encoding, score: total };
    }
  }
  return { encoding: best.encoding, margin: best.score - MIN_SCORE_PER_BYTE * byteCount };
}
