import { randomUUID } from 'node:crypto';
import { type HttpRequest, type HttpResponse, parseHttpUrl, ReqError } from '@spinneret/req';
import type { ParentContext } from '../../model/context.js';
import { createFailure } from '../../model/failure.js';
import type { Hooks } from '../../model/hooks.js';
import type { Settings } from '../../model/settings.js';
import type { Failure, SkipReason, Task } from '../../model/task.js';
import { FingerprintMap } from '../../platform/fingerprint-map.js';
import { createFailureWrite } from '../../store/formats/failure-record.js';
import { getHandlerId } from '../../store/formats/handler-id.js';
import type { SkipEntry } from '../../store/formats/history-record.js';
import { createRevisitWrite } from '../../store/formats/revisit-record.js';
import { checkStorable, toStoredTask } from '../../store/formats/stored-task.js';
import type { CommitResult, NewTask, QueueName, RecordWrite } from '../../store/store.js';
import { createNamedKey } from './dedupe-key.js';
import type { PageLinks } from './link-graph.js';
import { isLogoutUrl } from './logout-url.js';
import type { SeedCredentials } from './seed-credentials.js';
import type { SkipExplainer } from './skip-explainer.js';
import type { Inspection, TrapGuard } from './traps/trap-guard.js';
import type { UrlIdentity } from './url-identity.js';
import type { UrlScope } from './url-scope.js';

/** The cache of seen keys is cleared at this size, which takes 4 MB. */
const MAX_CACHED_KEYS = 180_000;
const CREDENTIAL_HEADER = /^(?:cookie|authorization)$|token|api-?key|session/i;

const getHandlerMark = (hasHandler: boolean, handlerId: number | undefined): number =>
  handlerId === undefined ? Number(hasHandler) : handlerId + 2;

/** The new tasks of one commit: those for the store, and those already skipped. */
export class TaskBatch {
  readonly tasks: NewTask[] = [];
  /** The source of each of `tasks`, if its skip would be observed. */
  readonly sources: Task[] = [];
  readonly records: RecordWrite[] = [];
  readonly skipReasons: SkipReason[] = [];
  /** The skips that are observed. Other skipped tasks are freed immediately, since most links are duplicates. */
  readonly skips: { task: Task; reason: SkipReason }[] = [];
  /** The skips for the history, each URL once in a run. */
  explainedSkips: SkipEntry[] | undefined;
  /** The tasks that have failed without being queued. */
  failures: Failure[] | undefined;
  readonly indexByKey = new Map<string, number>();
  /** Creates the key for a task with `dedupe: false`. */
  readonly createOccurrenceKey: (key: string) => string;
  /** The task whose hooks add to this batch, and its accepted response. Seeds have neither. */
  readonly parent: Task | undefined;
  response: HttpResponse | undefined;
  inspection: Inspection | undefined;
  /** Set if the link graph needs this page's links. */
  links: PageLinks | undefined;

  constructor(createOccurrenceKey: (key: string) => string, parent?: Task) {
    this.parent = parent;
    this.createOccurrenceKey = createOccurrenceKey;
  }

  addSkip(task: Task | undefined, reason: SkipReason): void {
    this.skipReasons.push(reason);
    if (task) this.skips.push({ task, reason });
  }
}

interface Dependencies {
  settings: Settings;
  hooks: Hooks;
  scope: UrlScope;
  traps: TrapGuard;
  identity: UrlIdentity;
  explainer: SkipExplainer;
  credentials: SeedCredentials;
  hasCookies(url: URL, session: string | undefined): boolean;
  getQueueName(url: URL): QueueName;
  /** Whether a cached robots.txt disallows `url`. */
  isDisallowed(url: URL): boolean;
  adoptRequest(request: HttpRequest): HttpRequest;
  /** Whether a hook or a listener receives skipped tasks. */
  isSkipObserved(): boolean;
}

/** Decides which seeds and links reach the store. */
export class TaskFilter {
  readonly #dependencies: Dependencies;
  /** Keys that the store is known to hold, each with its task's `getHandlerMark`. Most links stop here. */
  readonly #seenKeys = new FingerprintMap();

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  /** Passes `task` through the `onTask` hooks. Returns a reason if it is to be skipped. */
  async runTaskHooks(task: Task, ctx: ParentContext): Promise<SkipReason | undefined> {
    if (!parseHttpUrl(task.url)) return 'invalid';
    for (const hook of this.#dependencies.hooks.task) if ((await hook(ctx, task)) === null) return 'dropped';
    if (typeof task.target !== 'string') task.request = this.#dependencies.adoptRequest(task.request);
    return undefined;
  }

  /** Adds `task` to `batch`, as a skip if `skipReason` is set or a check here fails. Returns the skip's reason. */
  addToBatch(task: Task, batch: TaskBatch, skipReason?: SkipReason): SkipReason | undefined {
    const reason = skipReason ?? this.#tryAdd(task, batch);
    if (!reason) return undefined;
    batch.addSkip(this.#isObserved(task) ? task : undefined, reason);
    // A trap was recorded where it was found, with its pattern.
    if (reason !== 'trap') this.#dependencies.explainer.recordSkip(task, reason, batch);
    return reason;
  }

  /** Adds `task` to `batch` as a failure, which `retryFailed` can queue. */
  addFailure(task: Task, error: Error, batch: TaskBatch): void {
    const { settings, hooks } = this.#dependencies;
    const key = this.#createBaseKey(task);
    const status = error instanceof ReqError ? error.response?.status : undefined;
    const failure = createFailure(task, error, { status, attempts: 0, time: settings.clock.now() });
    const stored = toStoredTask(task, task.url, task.dedupe === true ? undefined : key, hooks.toRouteName);
    batch.records.push(createFailureWrite(failure, stored, key, randomUUID()));
    batch.failures ??= [];
    batch.failures.push(failure);
  }

  /** Records the store's result for a committed `batch`: its keys are now seen, and its duplicates are skips. */
  applyResult(batch: TaskBatch, result: CommitResult): void {
    if (this.#seenKeys.size >= MAX_CACHED_KEYS) this.#seenKeys.clear();
    batch.tasks.forEach(({ key, hasHandler = false, handlerId }, index) => {
      if (key !== undefined) this.#seenKeys.set(key, getHandlerMark(hasHandler, handlerId));
      if (result.tasks[index] === 'duplicate') batch.addSkip(batch.sources[index], 'duplicate');
    });
  }

  #tryAdd(task: Task, batch: TaskBatch): SkipReason | undefined {
    const { settings, hooks, scope, identity, credentials, getQueueName } = this.#dependencies;
    const hasHandler = task.handlers.length > 0;
    const revisit = task.revisit || task.isSeed;
    const baseKey = this.#createBaseKey(task);
    const key = task.dedupe === false ? batch.createOccurrenceKey(baseKey) : baseKey;
    batch.links?.edges.push([key, task.depth]);
    const handlerId =
      hasHandler && task.dedupe === true ? getHandlerId(task.handlers.map(hooks.toRouteName)) : undefined;
    const seenHandler = revisit ? undefined : this.#seenKeys.get(key);
    if (seenHandler !== undefined && (!hasHandler || seenHandler === getHandlerMark(true, handlerId)))
      return 'duplicate';
    const earlierIndex = batch.indexByKey.get(key);
    const earlier = earlierIndex === undefined ? undefined : batch.tasks[earlierIndex];
    if (earlier && (!hasHandler || (earlier.hasHandler && earlier.handlerId === handlerId))) return 'duplicate';
    // A task with a handler replaces one without.
    const existingIndex = earlier?.hasHandler ? undefined : earlierIndex;

    const url = parseHttpUrl(task.url);
    if (!url) return 'invalid';
    if (task.isSeed) scope.addOrigin(url.origin);
    const reason = this.#findSkipReason(task, url, batch);
    // A link that is too deep now may be reached by a shorter path, unless this page is next to a seed.
    const cutTasks = reason === 'depth' && batch.links && batch.links.depth >= 2 ? batch.links.cutTasks : undefined;
    if (reason && !cutTasks) return reason;

    const isDurable = settings.store !== undefined;
    if (isDurable) checkStorable(task, hooks.toRouteName);
    // If the URL equals the key, one string serves as both, so a queued task does not hold a second copy.
    const href = url.href === key ? key : url.href;
    const stored = toStoredTask(task, href, task.dedupe === true ? undefined : key, hooks.toRouteName);
    const added: NewTask = {
      task: stored,
      queue: getQueueName(url),
      key,
      revisit,
      hasHandler,
      handlerId,
      isUncounted: task.auxiliary,
    };
    if (isDurable && task.dedupe === true) {
      const legacyKey = identity.createLegacyKey(
        task.target,
        task.session,
        credentials.findUserInfo(url, task.session),
      );
      if (legacyKey !== key) added.legacyKey = legacyKey;
    }
    if (cutTasks?.push(added)) return 'depth';
    const index = existingIndex ?? batch.tasks.length;
    if (existingIndex !== undefined) batch.addSkip(batch.sources[existingIndex], 'duplicate');
    batch.tasks[index] = added;
    if (this.#isObserved(task)) batch.sources[index] = task;
    batch.indexByKey.set(key, index);
    if (isDurable && task.revisit && task.dedupe !== false) {
      batch.records.push(createRevisitWrite(key, handlerId, added));
    }
    return undefined;
  }

  /** The checks on a task that is not a known duplicate. */
  #findSkipReason(task: Task, url: URL, batch: TaskBatch): SkipReason | undefined {
    const { settings, scope, traps, explainer, isDisallowed } = this.#dependencies;
    if (!scope.allows(url, task.scope)) return 'scope';
    if (!settings.followLogout && isLogoutUrl(url) && this.#wouldEndSession(task, url, batch)) return 'logout';
    if (task.depth > (settings.maxDepth ?? Infinity)) return 'depth';
    if (isDisallowed(url)) return 'robots';
    const trap = batch.inspection && traps.findLinkTrap(batch.inspection, task, url);
    if (!trap) return undefined;
    explainer.recordSkip(task, 'trap', batch, trap.rule);
    if (trap.error) this.addFailure(task, trap.error, batch);
    return 'trap';
  }

  /** A seed or a POST is intentional, and a crawl without cookies or credentials has no session to lose. */
  #wouldEndSession(task: Task, url: URL, { response }: TaskBatch): boolean {
    const { hasCookies } = this.#dependencies;
    if (task.isSeed || task.request.method !== 'GET') return false;
    const sentHeaders = response?.request.call.sentHeaders ?? response?.request.headers;
    return (
      hasCookies(url, task.session) || [...(sentHeaders?.keys() ?? [])].some((name) => CREDENTIAL_HEADER.test(name))
    );
  }

  #isObserved(task: Task): boolean {
    return task.isSeed || this.#dependencies.isSkipObserved();
  }

  #createBaseKey({ dedupe, target, session }: Task): string {
    return typeof dedupe === 'string' ? createNamedKey(dedupe) : this.#dependencies.identity.createKey(target, session);
  }
}
