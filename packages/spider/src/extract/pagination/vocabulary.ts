/** Creates a pattern for whole words in scripts that have spaces, and for substrings in those that do not. */
const createWordPattern = (words: string, substrings: string): RegExp =>
  new RegExp(`(?<![\\p{L}\\p{M}])(?:${words.replace(/\s*\n\s*/g, '|')})(?![\\p{L}\\p{M}])|${substrings}`, 'iu');

/** Words for the next page. Blogs list their newest posts first, so `older` is one of them. */
export const NEXT_WORDS = createWordPattern(
  `next|older|forward|weiter|vor|vorwärts|nächste[rs]?|ältere|suivante?s?|anciens|siguientes?|antigu[ao]s|próxim[ao]s?
  seguinte|antig[ao]s|successiv[aeio]|avanti|prossim[ao]|vecchi|volgende|oudere|nästa|äldre|næste|neste|ældre|eldre
  seuraava|następn[aey]|dalej|starsze|další|následující|ďalši[ae]|ďalej|nasledujúca|starší|következő|tovább
  urm[aă]to(?:r|rul|are|area)|înainte|sonraki|ileri|İleri|sljedeć[ai]|sledeć[ai]|naslednja|naprej|dalje|següent|kitas
  toliau|nākamā|järgmine|berikutnya|selanjutnya|seterusnya|tiếp|trang sau|следующ\\p{L}+|след|далее|дальше|впер[её]д
  наступн\\p{L}+|далі|следващ\\p{L}*|напред|επόμεν\\p{L}+|التالي[ةه]?|بعدی|بعد|הבא|अगला|अगले|পরবর্তী`,
  '下一?[页頁]|[后後]一?[页頁]|次へ|次の|次ページ|^次$|다음|ถัดไป|ต่อไป',
);

/** Words for a control that appends the next page to a list. */
export const MORE_WORDS = createWordPattern(
  'more|mehr|weitere|plus|más|mais|altri|meer|fler|flere|więcej|více|ещ[её]|daha fazla',
  '更多|もっと見る|더 ?보기',
);

/** Words for the previous, first and last pages. */
export const OTHER_PAGE_WORDS = createWordPattern(
  `prev|previous|newer|back|first|last|end|zurück|vorherige|erste|letzte|ende|précédente?|premi[eè]re?|derni[eè]re?|fin
  anterior|primer[ao]|primeir[ao]|[uú]ltim[ao]|precedente|indietro|vorige|laatste|föregående|sista|forrige|poprzedni[ae]?
  ostatnia|předchozí|poslední|önceki|son|назад|предыдущ\\p{L}+|последн\\p{L}+|конец|начало`,
  '上一?[页頁]|[首尾末][页頁]|前へ|前の|最[初後后]|이전|마지막|처음',
);

/** Steps of a calendar or a form, and links to a neighbouring article, which are not pages of the same list. */
export const OTHER_SEQUENCE_WORDS = createWordPattern(
  'day|week|month|year|step|slide|image|photo|post|article|story|topic|thread|product|monat|mois|mes',
  '下一篇',
);

export const FORWARD_ARROW = /^[>›»→⟩〉＞❯▶►▸➔➜⇒≫⟶]$|^(?:>>|->|››)$/u;
export const BACKWARD_OR_LAST_ARROW = /^[<‹«←⟨〈＜❮◀◄]+$|[>›»]\s?\||⇥|⏭/u;

export const NEXT_MARKUP =
  /next|older|forward|suivant|weiter|(?:arrow|angle|chevron|caret)[\w-]{0,8}right|right[-_]?arrow/i;
export const OTHER_PAGE_MARKUP = /prev(?!iew|ent)|newer|(?:^|[\s_-])(?:first|last)(?:$|[\s_-]?page|\s)/i;
export const PAGER_MARKUP =
  /pag(?:er|ing|inat|enav|enum|es\b|e[-_]?(?:nav|num|link|list|bar|item))|pagi[_-]?nav|nav-links|seiten/i;
export const WIDGET_MARKUP =
  /carousel|slide(?:r|show)|swiper|slick|owl-|lightbox|calendar|datepicker|\bpost-navigation|nav-single/i;
export const CURRENT_MARKUP = /current|active|selected|this-?page/i;
