import {
  compilePatterns,
  createLruCache,
  type HttpRequest,
  type HttpResponse,
  ReqError,
  redactUrl,
} from '@spinneret/req';
import { SpiderError } from '../../../model/errors.js';
import type { Refusal } from '../../../model/refusal.js';
import type { Settings } from '../../../model/settings.js';
import type { Task } from '../../../model/task.js';
import { createDigest } from '../../../platform/digest.js';
import type { Logger } from '../../../platform/logger.js';
import type { Store } from '../../../store/store.js';
import { areAliases, type BodyEntry, BodyIndex, getIndexAddress, hasSameLinks, isNestedCopy } from './equal-bodies.js';
import { JsonInspection } from './json-pager.js';
import { hasSuspectQuery } from './loops.js';
import { PageInspection, type TrapKind } from './page-inspection.js';
import { mayNeedProbe, probeSequence } from './sequence-probes.js';
import { getUrlShape } from './sequence-steps.js';
import { ViewHistory } from './views.js';

const MAX_SIGNATURES = 50_000;
const MAX_WARNINGS = 100;

const DESCRIPTIONS: Record<TrapKind, string> = {
  path: 'relative links lead to the same pages under ever longer paths',
  query: 'the same pages return under new tokens or repeated parameters',
  views: 'further combinations of sort orders and filters show nothing new',
  sequence: 'a calendar or pager continues with pages that bring nothing new',
  pager: 'a pager continues with pages that bring nothing new, and any later entries are missing',
};

export type Inspection = PageInspection | JsonInspection;

/** A page that is skipped as a copy. `originalUrl` is known if this process fetched the original. */
export type CopyRefusal = Refusal & { originalUrl?: string };

interface Dependencies {
  settings: Settings;
  log: Logger;
  store: Pick<Store, 'claimKey' | 'sharing'>;
  /** Sends a sub-request that obeys robots.txt. */
  sendProbe(request: HttpRequest, session: string | undefined): Promise<HttpResponse>;
}

/** The key in the seen set for a page's content. */
export const createContentKey = (identity: string, session: string | undefined): string =>
  createDigest(`body ${identity} ${session}`);

/** A glob that matches the URLs of the trap that `url` is in. */
function createTrapPattern(kind: TrapKind, url: URL): string {
  if (kind === 'query') return `${url.host}/**`;
  const path = (kind === 'sequence' || kind === 'pager' ? getUrlShape(url.origin + url.pathname) : url.pathname).split(
    '/',
  );
  return path.length > 2 ? `${url.host}/${path[1]}/**` : url.host + path.join('/');
}

const describeTrap = (kind: TrapKind, url: URL) =>
  `${DESCRIPTIONS[kind]} (allowTraps, --allow-traps '${createTrapPattern(kind, url)}')`;

/** Whether `task` came from a plain link. Seeds, requests and tasks with their own dedupe key are never cut. */
const isGuarded = (task: Task) =>
  !task.isSeed &&
  !task.auxiliary &&
  task.dedupe === true &&
  (typeof task.target === 'string' || task.target.method === 'GET');

/** Skips the pages that are copies of others, and the links that lead deeper into an endless space of URLs. */
export class TrapGuard {
  readonly #dependencies: Dependencies;
  readonly #isAllowed: (url: URL) => boolean;
  readonly #views = new ViewHistory();
  readonly #bodies = new BodyIndex();
  readonly #evidence = createLruCache<number>(MAX_SIGNATURES);
  readonly #reportedPatterns = new Set<string>();

  constructor(dependencies: Dependencies) {
    const { allowTraps = false } = dependencies.settings;
    this.#dependencies = dependencies;
    this.#isAllowed = typeof allowTraps === 'boolean' ? () => allowTraps : compilePatterns(allowTraps);
  }

  /** Returns the evidence about an HTML or JSON response, or undefined for any other. */
  inspectPage(resp: HttpResponse, task: Task, taskId: number): Inspection | undefined {
    if (task.request.method !== 'GET' || resp.body.length === 0) return undefined;
    if (!resp.isHtml) return resp.isJson ? new JsonInspection(resp, task) : undefined;
    const url = resp.url === task.url ? task.request.parsedUrl : new URL(resp.url);
    return this.#isAllowed(url) ? undefined : new PageInspection(resp, url, task, taskId, this.#evidence);
  }

  /** Refuses a page that is a copy of another. It is synchronous unless it queries a durable store or sends a probe. */
  screenPage(
    page: Inspection,
    resp: HttpResponse,
    task: Task,
    taskId: number,
  ): CopyRefusal | undefined | Promise<CopyRefusal | undefined> {
    if (page instanceof JsonInspection) return undefined;
    const sequence = task.trail?.sequence && mayNeedProbe(task.trail.sequence) && page.getSequence();
    if (!sequence) return this.#screenCopy(page, resp, task, taskId);
    return probeSequence(sequence, (url) => this.#fetchProbe(task, url)).then(() =>
      this.#screenCopy(page, resp, task, taskId),
    );
  }

  /** Describes the trap that the new task `link`, from `page`, leads deeper into. It has an `error` if real pages may follow. */
  findLinkTrap(page: Inspection, link: Task, url: URL): { rule: string; error?: SpiderError } | undefined {
    const kind = isGuarded(link) ? page.checkLink(link, url, this.#views) : undefined;
    if (kind === undefined || this.#isAllowed(url)) return undefined;
    this.#reportTrap(kind, url);
    const rule = describeTrap(kind, url);
    return { rule, error: kind === 'pager' ? new SpiderError('TRAP', rule) : undefined };
  }

  async #fetchProbe({ request, session }: Task, url: string): Promise<HttpResponse | undefined> {
    try {
      return await this.#dependencies.sendProbe(request.clone().setUrl(url).noCache(), session);
    } catch (error) {
      if (error instanceof ReqError && error.code !== 'ABORTED') return undefined;
      throw error;
    }
  }

  #screenCopy(
    page: PageInspection,
    resp: HttpResponse,
    task: Task,
    taskId: number,
  ): CopyRefusal | undefined | Promise<CopyRefusal | undefined> {
    const { url } = page;
    const { session, handlers } = task;
    const entry: BodyEntry = { url: resp.url, taskId, session, length: resp.body.length, next: undefined };
    const checksum = this.#bodies.addEntry(resp.body, entry);
    const isSkippable = isGuarded(task) && !task.isRepeat;
    const copy = isSkippable && entry.next ? this.#findEqualBody(resp, url, task, entry) : undefined;
    if (copy) return copy;
    const signature = hasSuspectQuery(url) ? page.getQuerySignature() : undefined;
    if (signature && page.isRepeat(signature) && isSkippable) return this.#refuseTrap('query', url);
    if (this.#dependencies.store.sharing === 'process') return undefined;

    const indexAddress = handlers.length === 0 ? getIndexAddress(url) : undefined;
    const identity = signature ?? (indexAddress && `${indexAddress} ${checksum} ${entry.length}`);
    if (!identity) return undefined;
    return this.#dependencies.store.claimKey(createContentKey(identity, session), taskId, true).then((isFirst) => {
      if (isFirst || !isSkippable) return undefined;
      return signature
        ? this.#refuseTrap('query', url)
        : { kind: 'skipped', reason: 'duplicate', detail: 'an alias has the same body' };
    });
  }

  #findEqualBody(resp: HttpResponse, url: URL, task: Task, entry: BodyEntry): CopyRefusal | undefined {
    for (let earlier = entry.next; earlier; earlier = earlier.next) {
      // An entry of this task is from an earlier attempt, and every entry before it was compared then.
      if (earlier.taskId === entry.taskId) return undefined;
    }
    for (let earlier = entry.next; earlier; earlier = earlier.next) {
      if (earlier.length !== entry.length || earlier.session !== entry.session) continue;
      const earlierUrl = new URL(earlier.url);
      if (
        task.handlers.length === 0 &&
        areAliases(url, earlierUrl, task.scope !== undefined) &&
        hasSameLinks(resp, earlierUrl)
      ) {
        const detail = `it has the same body as ${redactUrl(earlier.url)}`;
        return { kind: 'skipped', reason: 'duplicate', detail, originalUrl: earlier.url };
      }
      if (isNestedCopy(resp, earlierUrl)) return this.#refuseTrap('path', url);
    }
    return undefined;
  }

  #refuseTrap(kind: TrapKind, url: URL): Refusal {
    this.#reportTrap(kind, url);
    return { kind: 'skipped', reason: 'trap', detail: describeTrap(kind, url) };
  }

  #reportTrap(kind: TrapKind, url: URL): void {
    const pattern = createTrapPattern(kind, url);
    if (this.#reportedPatterns.has(kind + pattern) || this.#reportedPatterns.size >= MAX_WARNINGS) return;
    this.#reportedPatterns.add(kind + pattern);
    this.#dependencies.log.warn(
      `Skipping a crawler trap at ${redactUrl(url.href).slice(0, 300)}: ${DESCRIPTIONS[kind]}. ` +
        `To crawl it, set allowTraps (--allow-traps) to '${pattern}'`,
    );
  }
}
