import type { HttpResponse, LruCache } from '@spinneret/req';
import type { HandlerRef, Task } from '../../../model/task.js';
import type { LoopTrail } from '../../../model/trail.js';
import {
  advanceLoop,
  countSlashes,
  createPathSignature,
  createQuerySignatures,
  hasRelativeDirectoryLink,
  hasRepeatedDirectory,
  hasSuspectQuery,
  isLoopProven,
} from './loops.js';
import { type PageContent, readPageContent } from './page-content.js';
import { advanceTrail, findShapeTrail, isAtLimit } from './sequence.js';
import { describeSequencePage } from './sequence-page.js';
import type { SequenceState } from './sequence-probes.js';
import {
  collapseRepeats,
  getNumberDifference,
  getUrlDay,
  getUrlShape,
  hasRelatedRecords,
  isDatedUrl,
  isSequenceStep,
} from './sequence-steps.js';
import type { ViewHistory } from './views.js';

/** `pager` is a long run of empty pages that is not shown to be endless, so real pages may follow the skipped link. */
export type TrapKind = 'path' | 'query' | 'sequence' | 'pager' | 'views';

/** A page with entries keeps a calendar going for this many months around it, whichever view it belongs to. */
const NEARBY_MONTHS = [-3, -2, -1, 0, 1, 2, 3];

const getPath = (url: string) => url.slice(url.indexOf('/', 8), url.search(/[?#]|$/));
const getHandlerName = (handler: HandlerRef) => (typeof handler === 'string' ? handler : handler.name);

/** The evidence about one fetched page. Each part is computed on first use, so an ordinary page costs nothing. */
export class PageInspection {
  readonly url: URL;
  /** Set if the page's own query is ordinary but its links may lead to copies of it. A durable store needs it then. */
  originalSignature: string | undefined;
  /** The tasks that the page's hooks added. */
  links: readonly Task[] = [];
  readonly #resp: HttpResponse;
  readonly #task: Task;
  readonly #taskId: number;
  /** Shared by a run: the first task id for each signature, the size of each URL shape, and the months with entries. */
  readonly #evidence: LruCache<number>;
  readonly #slashCount: number;
  /** A handler may need a page that other hooks have seen, so its copies are counted separately. */
  readonly #handlerKey: string;
  /** The task's URL with one value for each parameter. */
  readonly #position: string;
  /** Null once the page is known to be in no sequence. */
  #sequence: SequenceState | null | undefined;
  #content: PageContent | undefined;
  /** Null once the page is known to be no repeat. */
  #pathLoop: LoopTrail | null | undefined;
  #hasRepeatingLink = false;
  #isStaleView: boolean | undefined;
  #queryLoop: LoopTrail | null | undefined;
  #querySignatures: { strict: string; loose: string } | undefined;

  constructor(resp: HttpResponse, url: URL, task: Task, taskId: number, evidence: LruCache<number>) {
    this.url = url;
    this.#resp = resp;
    this.#task = task;
    this.#taskId = taskId;
    this.#evidence = evidence;
    this.#handlerKey = task.handlers.length > 0 ? ` ${task.handlers.map(getHandlerName)} ${task.metaJson}` : '';
    this.#slashCount = countSlashes(url.pathname);
    this.#position = collapseRepeats(task.url);
    // A day with entries is evidence for its month, even if it has no links.
    if (task.trail?.sequence && isDatedUrl(this.#position)) this.getSequence();
  }

  /** Equal for the copies of this page under other tokens and repeated parameters. */
  getQuerySignature(): string {
    return this.#getQuerySignatures().strict + this.#handlerKey;
  }

  /** Whether another task of this session had `signature` first. */
  isRepeat(signature: string): boolean {
    const key = `${signature} ${this.#task.session ?? ''}`;
    const firstTaskId = this.#evidence.get(key);
    if (firstTaskId === undefined) this.#evidence.set(key, this.#taskId);
    return firstTaskId !== undefined && firstTaskId !== this.#taskId;
  }

  /** Returns the kind of trap that the new task `link` would enter. Otherwise it may set the trail of `link`. */
  checkLink(link: Task, linkUrl: URL, views: ViewHistory): TrapKind | undefined {
    const linkPosition = collapseRepeats(link.url);
    const sequence = isSequenceStep(this.#position, linkPosition) ? this.getSequence()?.trail : undefined;
    if (sequence && isAtLimit(sequence, linkPosition)) return sequence.extent === 'finite' ? 'pager' : 'sequence';
    if (sequence) link.trail = { sequence };
    const isDeeper = countSlashes(linkUrl.pathname) > this.#slashCount;
    const pathLoop = isDeeper ? this.#getPathLoop() : null;
    // In depth-first order a copy would otherwise be fetched before its original.
    if (isDeeper && this.#hasRepeatingLink && link.priority === 0) link.priority = -countSlashes(linkUrl.pathname);
    if (pathLoop && isLoopProven(pathLoop)) return 'path';
    const queryLoop = hasSuspectQuery(linkUrl) ? this.#getQueryLoop() : null;
    if (queryLoop && isLoopProven(queryLoop)) return 'query';
    if (this.url.search !== '' && linkUrl.search !== '' && views.isRecombination(this.url, linkUrl)) {
      this.#isStaleView ??= views.addView(this.url, this.#getContent(), this.#listLinks());
      if (this.#isStaleView) return 'views';
    }
    const loop = pathLoop ?? queryLoop;
    if (loop) link.trail = { ...link.trail, loop };
    return undefined;
  }

  /** The page's state in the pager or calendar that led to it, or null if there is none. */
  getSequence(): SequenceState | null {
    if (this.#sequence !== undefined) return this.#sequence;
    this.#sequence = null;
    const url = this.#position;
    const referrer = collapseRepeats(this.#task.referrer ?? '');
    // One numbered link is common on ordinary pages, so a numbered sequence starts at its second.
    if (!isDatedUrl(url) && !isSequenceStep(referrer, url)) return null;
    const linkUrls = this.links.map((link) => link.url);
    if (hasRelatedRecords(url, linkUrls, Math.abs(getNumberDifference(referrer, url)))) return null;
    const previousTrail = this.#task.trail?.sequence;
    const noise = findShapeTrail(previousTrail, getUrlShape(url))?.noise;
    const page = describeSequencePage(url, this.#getContent(), this.#resp.links().map(collapseRepeats), noise);
    const sizeKey = `${this.url.host} size ${page.shape}`;
    const knownSize = Math.max(page.size, this.#evidence.get(sizeKey) ?? 0);
    this.#evidence.set(sizeKey, knownSize);
    const trail = advanceTrail(previousTrail, page, getUrlDay(referrer), knownSize);
    this.#sequence = { url, referrer, page, trail };
    if (page.day === undefined) return this.#sequence;
    const month = Math.floor(page.day / 30);
    const createMonthKey = (offset: number) => `${this.url.host} month ${month + offset}`;
    if (!this.isRepeat(`${this.url.host} ${page.looseSignature}`)) this.#evidence.set(createMonthKey(0), 1);
    if (NEARBY_MONTHS.some((offset) => this.#evidence.has(createMonthKey(offset)))) trail.distance = 0;
    return this.#sequence;
  }

  #getPathLoop(): LoopTrail | null {
    if (this.#pathLoop !== undefined) return this.#pathLoop;
    this.#pathLoop = null;
    const deeperLinks = [...new Set(this.links.map(({ url }) => url))]
      .map((link) => ({ pathname: getPath(link) }))
      .filter(({ pathname }) => countSlashes(pathname) > this.#slashCount);
    this.#hasRepeatingLink =
      deeperLinks.some(hasRepeatedDirectory) &&
      (hasRepeatedDirectory(this.url) || hasRelativeDirectoryLink(this.#resp.text()));
    if (
      this.#hasRepeatingLink &&
      this.isRepeat(createPathSignature(this.url, this.#getContent(), deeperLinks.length))
    ) {
      this.#pathLoop = advanceLoop(this.#task.trail?.loop, deeperLinks.length);
    }
    return this.#pathLoop;
  }

  #getQueryLoop(): LoopTrail | null {
    if (this.#queryLoop !== undefined) return this.#queryLoop;
    const [strict, { loose }] = [this.getQuerySignature(), this.#getQuerySignatures()];
    if (!hasSuspectQuery(this.url)) this.originalSignature = strict;
    // Records the strict signature too, for the copies that this page's links lead to.
    const isRepeat = [strict, loose].map((signature) => this.isRepeat(signature)).includes(true);
    this.#queryLoop = isRepeat
      ? advanceLoop(this.#task.trail?.loop, this.#listLinks().filter(hasSuspectQuery).length)
      : null;
    return this.#queryLoop;
  }

  #getQuerySignatures(): { strict: string; loose: string } {
    this.#querySignatures ??= createQuerySignatures(this.url, this.#getContent(), this.#listLinks());
    return this.#querySignatures;
  }

  #listLinks(): URL[] {
    return this.#resp.links().flatMap((link) => URL.parse(link) ?? []);
  }

  #getContent(): PageContent {
    this.#content ??= readPageContent(this.#resp.text());
    return this.#content;
  }
}
