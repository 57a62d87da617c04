import type { UrlRow } from '../report-data.js';
import { type Child, createCard, createElement, createLink, createNote, setAttributes, setChildren } from './dom.js';
import { formatNumber } from './format.js';

const PAGE_SIZE = 10;

function createButton(onClick: () => void, className: string, ...children: Child[]): HTMLButtonElement {
  const button = createElement('button', className, ...children);
  button.addEventListener('click', onClick);
  return button;
}

function createListItem([reason, url, referrer, message]: UrlRow, tone: string): HTMLElement {
  return createElement(
    'li',
    '',
    createElement('span', `tag ${tone}`, reason),
    createElement(
      'div',
      '',
      createElement('div', '', createLink(url)),
      createElement(
        'div',
        'note',
        message,
        Boolean(message && referrer) && ' · ',
        referrer && 'from ',
        createLink(referrer),
      ),
    ),
  );
}

/** A searchable list of failures or skips, filtered by reason. Only one page of its rows is in the DOM. */
export class UrlList {
  readonly element: HTMLElement;
  readonly searchInput: HTMLInputElement;
  readonly #tone: string;
  readonly #filters = createElement('div', 'filters');
  readonly #filterButtons = new Map<string, HTMLButtonElement>();
  readonly #list = createElement('ul', 'urls');
  readonly #status = setAttributes(createElement('span', 'note'), { role: 'status' });
  readonly #limitNote = createNote('');
  readonly #previousButton = createButton(() => this.#showPage(this.#pageIndex - 1), '', 'Previous');
  readonly #nextButton = createButton(() => this.#showPage(this.#pageIndex + 1), '', 'Next');
  #rows: UrlRow[] = [];
  /** The rows in lower case, computed on the first search. */
  #searchTexts: string[] | undefined;
  #matches: UrlRow[] = [];
  #reason: string | undefined;
  #pageIndex = 0;
  #pageJson = '';

  constructor(title: string, tone: string) {
    this.#tone = tone;
    const label = `Search ${title.toLowerCase()}`;
    this.searchInput = setAttributes(createElement('input'), {
      type: 'search',
      placeholder: label,
      'aria-label': label,
    });
    this.searchInput.addEventListener('input', () => this.#applyFilters(0));
    const toolbar = createElement('div', 'toolbar', this.#filters, this.searchInput);
    const pager = createElement('div', 'pager', this.#status, this.#previousButton, this.#nextButton);
    this.element = createCard(title, 'full', toolbar, this.#list, pager, this.#limitNote);
  }

  /** `countsByReason` may exceed the `rows`, which `limitNote` then explains. */
  setRows(rows: UrlRow[], countsByReason: [reason: string, count: number][], limitNote: string): void {
    this.element.hidden = countsByReason.length === 0 && !limitNote;
    this.#limitNote.textContent = limitNote;
    for (const [reason, count] of countsByReason.toSorted((a, b) => b[1] - a[1])) {
      const button = this.#filterButtons.get(reason) ?? this.#addFilterButton(reason);
      setChildren(button, `${reason} `, createElement('b', '', formatNumber(count)));
    }
    if (rows === this.#rows) return;
    this.#rows = rows;
    this.#searchTexts = undefined;
    this.#applyFilters(this.#pageIndex);
  }

  #addFilterButton(reason: string): HTMLButtonElement {
    const button = createButton(() => {
      this.#reason = this.#reason === reason ? undefined : reason;
      this.#applyFilters(0);
    }, 'filter');
    button.ariaPressed = 'false';
    this.#filterButtons.set(reason, button);
    return this.#filters.appendChild(button);
  }

  #applyFilters(pageIndex: number): void {
    const terms = this.searchInput.value.toLowerCase().match(/\S+/g) ?? [];
    if (terms.length > 0) this.#searchTexts ??= this.#rows.map((row) => row.join(' ').toLowerCase());
    this.#matches = this.#rows.filter(
      ([reason], index) =>
        (this.#reason ?? reason) === reason && terms.every((term) => this.#searchTexts?.[index]?.includes(term)),
    );
    for (const [reason, button] of this.#filterButtons) button.ariaPressed = String(reason === this.#reason);
    this.#showPage(pageIndex);
  }

  #showPage(pageIndex: number): void {
    const matchCount = this.#matches.length;
    const lastIndex = Math.max(0, Math.ceil(matchCount / PAGE_SIZE) - 1);
    this.#pageIndex = Math.max(0, Math.min(pageIndex, lastIndex));
    const offset = this.#pageIndex * PAGE_SIZE;
    const rows = this.#matches.slice(offset, offset + PAGE_SIZE);
    // Unchanged rows keep their elements, and so the focus and the selection, during live updates.
    const pageJson = JSON.stringify(rows);
    if (pageJson !== this.#pageJson) setChildren(this.#list, ...rows.map((row) => createListItem(row, this.#tone)));
    this.#pageJson = pageJson;
    const range = `${formatNumber(offset + 1)}–${formatNumber(offset + rows.length)} of ${formatNumber(matchCount)}`;
    const status = matchCount > 0 ? range : 'No matches';
    if (this.#status.textContent !== status) this.#status.textContent = status;
    // A `disabled` button would lose the focus.
    this.#previousButton.ariaDisabled = String(this.#pageIndex === 0);
    this.#nextButton.ariaDisabled = String(this.#pageIndex === lastIndex);
    this.#previousButton.hidden = this.#nextButton.hidden = lastIndex === 0;
  }
}
