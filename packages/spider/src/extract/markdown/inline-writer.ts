import { escapeText, escapeTextAroundTex, formatInlineCode, removeControlCharacters } from './escape.js';

/** The Markdown around a run of text. Marks are compared by identity. */
export interface Mark {
  readonly kind: 'emphasis' | 'link' | 'html';
  readonly opening: string;
  readonly closing: string;
}

/** `markup` is written as it is. */
type RunKind = 'text' | 'code' | 'markup';

/** The indexes of a pair of emphasis delimiters in the parts of a line. */
interface EmphasisSpan {
  start: number;
  end: number;
  isNested: boolean;
}

const IRREGULAR_CHARACTER = /[^ -~\u00ae-\u167f\u2010-\u2027\u3001-\ufefe]| {2}/;
const isWordCharacter = (character = ' '): boolean => !/[\s\p{P}\p{S}]/u.test(character);

/** Builds one paragraph, heading or cell. White space collapses as in a browser, and stays outside of marks. */
export class InlineWriter {
  readonly #isMarkdown: boolean;
  #parts: string[] = [];
  #spans: EmphasisSpan[] = [];
  readonly #openMarks: { mark: Mark; start: number }[] = [];
  /** Adjacent text is escaped as a whole, because syntax can span text nodes. */
  #run = '';
  #runKind: RunKind = 'text';
  #separator = '';

  constructor(isMarkdown: boolean) {
    this.#isMarkdown = isMarkdown;
  }

  get isEmpty(): boolean {
    return this.#run === '' && this.#parts.length === 0;
  }

  /** Whether the next text would directly follow earlier text. */
  get isInsideWord(): boolean {
    return this.#separator === '' && !this.isEmpty;
  }

  /** Whether a line break is pending. */
  get isAtLineStart(): boolean {
    return this.#separator === '\n';
  }

  /** Requests a space or a line break, which is written only between two runs. */
  addSeparator(separator: ' ' | '\n'): void {
    if (this.#separator !== '\n') this.#separator = separator;
  }

  /** Adds `source` inside `marks`, the outermost first. */
  add(source: string, marks: readonly Mark[], kind: RunKind = 'text'): void {
    let value = source.trim();
    if (value.length < source.length && source[0] !== value[0]) this.addSeparator(' ');
    const hasTrailingSpace = value.length < source.length && source.at(-1) !== value.at(-1);
    if (IRREGULAR_CHARACTER.test(value)) value = removeControlCharacters(value.replace(/\s{2,}|[^\S ]/g, ' ')).trim();
    if (value === '') return;
    let sharedCount = 0;
    while (sharedCount < marks.length && this.#openMarks[sharedCount]?.mark === marks[sharedCount]) sharedCount++;
    this.#closeMarks(sharedCount);
    if (this.#separator !== '' && !this.isEmpty) {
      if (this.#separator === ' ') this.#extendRun(' ', kind === this.#runKind && kind === 'code' ? 'markup' : 'text');
      else this.#extendRun(this.#isMarkdown ? '\\\n' : '\n', 'markup');
    }
    for (; sharedCount < marks.length; sharedCount++) this.#openMark(marks[sharedCount] as Mark);
    this.#extendRun(value, kind);
    this.#separator = hasTrailingSpace ? ' ' : '';
  }

  /** Returns what was added, and resets the writer. */
  finish(): string {
    this.#separator = '';
    if (this.isEmpty) return '';
    this.#closeMarks(0);
    this.#flushRun();
    if (this.#spans.length > 0) this.#removeInvalidEmphasis();
    const line = this.#parts.join('');
    this.#parts = [];
    return line;
  }

  #extendRun(value: string, kind: RunKind): void {
    if (kind !== this.#runKind) this.#flushRun();
    this.#runKind = kind;
    this.#run += value;
  }

  #flushRun(): void {
    const run = this.#run;
    if (run === '') return;
    this.#run = '';
    if (!this.#isMarkdown || this.#runKind === 'markup') this.#parts.push(run);
    else if (this.#runKind === 'code') this.#parts.push(formatInlineCode(run));
    else if (this.#openMarks.some(({ mark }) => mark.kind === 'link')) this.#parts.push(escapeText(run));
    else this.#parts.push(escapeTextAroundTex(run));
  }

  #openMark(mark: Mark): void {
    this.#flushRun();
    if (mark.kind === 'link') {
      // An exclamation mark before a link would make it an image. Delimiters in between may yet be removed.
      const index = this.#parts.findLastIndex((part) => !isDelimiter(part));
      const previous = this.#parts[index];
      if (previous?.endsWith('!')) this.#parts[index] = `${previous.slice(0, -1)}\\!`;
    }
    this.#openMarks.push({ mark, start: this.#parts.push(mark.opening) - 1 });
  }

  #closeMarks(remainingCount: number): void {
    while (this.#openMarks.length > remainingCount) {
      this.#flushRun();
      const { mark, start } = this.#openMarks.pop() as { mark: Mark; start: number };
      const end = this.#parts.push(mark.closing) - 1;
      if (mark.kind !== 'emphasis') continue;
      this.#spans.push({ start, end, isNested: this.#openMarks.some((outer) => outer.mark.kind === 'emphasis') });
    }
  }

  /** Removes the delimiters that CommonMark's flanking rules would leave in the text, as in `**a:**b`. */
  #removeInvalidEmphasis(): void {
    const parts = this.#parts;
    const isWordBeside = (index: number, step: 1 | -1): boolean => {
      let neighbor = index + step;
      while (isDelimiter(parts[neighbor])) neighbor += step;
      return isWordCharacter(parts[neighbor]?.at(step === 1 ? 0 : -1));
    };
    const closingIndexes = new Set<number>();
    for (const { start, end, isNested } of this.#spans) {
      const isOpeningValid = !isWordBeside(start, -1) || (!isNested && isWordBeside(start, 1));
      const isClosingValid = !isWordBeside(end, 1) || (!isNested && isWordBeside(end, -1));
      let followsClosing = false;
      for (let index = start - 1; isDelimiter(parts[index]); index--) followsClosing ||= closingIndexes.has(index);
      if (isOpeningValid && isClosingValid && !followsClosing) closingIndexes.add(end);
      else parts[start] = parts[end] = '';
    }
    // Two code spans that lost the delimiters between them would be read as one, with other fences.
    let previous = '';
    for (const [index, part] of parts.entries()) {
      if (part.startsWith('`') && previous.endsWith('`')) parts[index] = ` ${part}`;
      previous = part || previous;
    }
    this.#spans = [];
  }
}

const isDelimiter = (part: string | undefined): boolean =>
  part === '' || part === '*' || part === '**' || part === '~~';
