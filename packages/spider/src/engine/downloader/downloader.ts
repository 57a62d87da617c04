import {
  type Client,
  type CookieJar,
  createChallengeError,
  type FailedAttempt,
  type HeaderMap,
  type HttpRequest,
  type HttpResponse,
  type Middleware,
  ReqError,
  type RetryPolicy,
  type SendOptions,
} from '@spinneret/req';
import type { FetchOptions, RobotsTxt } from '../../model/context.js';
import { RequeueError } from '../../model/errors.js';
import type { CrawlEvents } from '../../model/events.js';
import type { Refusal } from '../../model/refusal.js';
import type { Settings } from '../../model/settings.js';
import type { Task } from '../../model/task.js';
import { sleep } from '../../platform/clock.js';
import { toError } from '../../platform/errors.js';
import type { Logger } from '../../platform/logger.js';
import { getOriginAndHost } from '../../platform/url-origin.js';
import type { TaskHistory } from '../../store/formats/stored-task.js';
import type { HostPace, Lease, QueueName } from '../../store/store.js';
import type { ClientFactory } from './client-factory.js';
import { HostBackoff } from './host-backoff.js';
import { HostHealth } from './host-health.js';
import { HostPolicy } from './host-policy.js';
import type { HostQueues } from './host-queues.js';
import { isLiveStream } from './live-stream.js';
import type { Permits } from './permits.js';
import { addReferer } from './referer.js';
import { RetryPlanner } from './retry-planner.js';
import { createOutageLimits, createRetryPolicy, getSubRequestPolicy, notifyRetry } from './retry-policy.js';
import { RobotsCache } from './robots/robots-cache.js';

/** Makes one call on `client`: a fetch or a download. */
export type Send = (client: Client, request: HttpRequest, options: SendOptions) => Promise<HttpResponse>;

const sendRequest: Send = (client, request, options) => client.send(request, options);

/** One call, redirects included. */
interface DownloadRequest {
  request: HttpRequest;
  session: string | undefined;
  purpose?: SendOptions['purpose'];
  /** A permit that is already held for the first hop. */
  token?: string;
  /** Whether an interval depends on when each hop is sent. */
  isPaced: boolean;
  send: Send;
  /** A probe's response is judged by `HostHealth` itself. */
  isProbe?: boolean;
  checkHeaders?(status: number, headers: HeaderMap): Refusal | undefined;
  checkHop(next: HttpRequest, from: URL): Promise<Refusal | undefined>;
}

interface Dependencies {
  settings: Settings;
  log: Logger;
  events: CrawlEvents;
  clients: ClientFactory;
  scope: {
    allows(url: URL): boolean;
    checkRedirect(task: Task, from: URL, to: URL): boolean;
    isSeeded(origin: string): boolean;
    isTrusted(hostname: string): boolean;
  };
  queues: HostQueues;
  permits: Permits;
  haltSignal: AbortSignal;
  addCredentials: Middleware;
  innermostMiddlewares: readonly Middleware[];
  getJar(session?: string): CookieJar;
  getHostDelay(host: string): number;
  setHostPace(host: string, pace: HostPace): void;
}

/** Sends every request of a run, so that each hop passes the scope, robots.txt and the rate limits. */
export class Downloader {
  readonly client: Client;
  readonly hostPolicy: HostPolicy;
  readonly retryPolicy: RetryPolicy;
  readonly retryPlanner: RetryPlanner;
  /** Set in every pass but the first, where a cache must revalidate its entries. */
  isRevalidating = false;
  readonly #dependencies: Dependencies;
  readonly #health: HostHealth;
  readonly #backoff: HostBackoff;
  readonly #robots: RobotsCache;

  constructor(dependencies: Dependencies) {
    const { settings, log, events, clients, scope, queues, getJar, getHostDelay, setHostPace } = dependencies;
    this.#dependencies = dependencies;
    this.client = clients.createRunClient(
      getJar(),
      (hostname) => scope.isTrusted(hostname),
      dependencies.addCredentials,
      dependencies.innermostMiddlewares,
    );
    this.retryPolicy = createRetryPolicy(settings, clients.getPolicies('retry')[0]);
    const { clock } = settings;
    const limits = createOutageLimits(settings, this.retryPolicy);
    const backoff = new HostBackoff({ settings, log, events, setHostPace });
    const sendProbe = (request: HttpRequest, session: string | undefined) => this.#sendProbe(request, session);
    this.#health = new HostHealth({ clock, log, limits, backoff, sendProbe });
    this.retryPlanner = new RetryPlanner({ clock, backoff, health: this.#health });
    const robots = new RobotsCache({
      clock,
      limits,
      userAgent: clients.userAgent,
      retryPolicy: this.retryPolicy,
      backoff,
      // It takes no permit, because the tasks that await it may hold them all.
      send: (request, session, options) =>
        this.client.send(this.#addHaltSignal(request), {
          ...this.#createSendOptions(request, session, 'robots'),
          ...options,
        }),
    });
    this.hostPolicy = new HostPolicy({ settings, log, queues, robots, backoff, getHostDelay, setHostPace });
    this.#backoff = backoff;
    this.#robots = robots;
  }

  getQueueName(url: URL): QueueName {
    return this.#dependencies.queues.getQueueName(url);
  }

  /** Fetches the page of `task`, with the permit of `lease` unless `onRequest` has moved it to another queue. */
  fetchPage(task: Task, lease: Lease, isFileExpected: boolean): Promise<HttpResponse | Refusal> {
    const { scope, queues, permits } = this.#dependencies;
    const hasPermit = permits.useLease(lease.token) && !lease.isIsolated;
    const isSameQueue = queues.getQueueName(task.request.parsedUrl) === lease.queue;
    if (hasPermit && !isSameQueue) permits.release(lease.token);
    return this.#sendWithPermit({
      request: addReferer(task.request, task.referrer),
      session: task.session,
      token: hasPermit && isSameQueue ? lease.token : undefined,
      isPaced: lease.hostIntervalMs > 0 || queues.hasRules,
      send: sendRequest,
      checkHeaders: (status, headers) =>
        status < 300 && !task.isSeed && isLiveStream(headers, isFileExpected)
          ? { kind: 'skipped', reason: 'binary', detail: `it is a live ${headers.get('content-type')} stream` }
          : undefined,
      checkHop: async (next, from) =>
        scope.checkRedirect(task, from, next.parsedUrl)
          ? this.hostPolicy.checkRequestAllowed(next, task.session)
          : { kind: 'skipped', reason: 'scope', detail: `it redirects to ${next.parsedUrl.origin}` },
    });
  }

  /** Makes a sub-request. It waits and retries in the caller's slot. */
  async fetchSubRequest(
    request: HttpRequest,
    { session, obeyRobots, retries }: FetchOptions,
    send = sendRequest,
  ): Promise<HttpResponse> {
    const policy = getSubRequestPolicy(this.retryPolicy, retries);
    const checkHop = async (next: HttpRequest): Promise<Refusal | undefined> => {
      if (this.#dependencies.scope.allows(next.parsedUrl))
        return obeyRobots ? this.hostPolicy.checkRequestAllowed(next, session) : undefined;
      return { kind: 'skipped', reason: 'scope', detail: "outside the spider's filters" };
    };
    const download = { session, purpose: 'subRequest', isPaced: true, send, checkHop } as const;
    const sendOnce = async () =>
      (await checkHop(request)) ?? this.#sendWithPermit({ ...download, request: request.clone() });
    for (let attemptNumber = 1, history: TaskHistory = {}; ; attemptNumber++) {
      const attempt: FailedAttempt = { request };
      try {
        attempt.response = await this.#waitWhileDeferred(request, sendOnce);
        attempt.error =
          this.#dependencies.settings.detectChallenges === false ? undefined : createChallengeError(attempt.response);
        if (attempt.response.ok && !attempt.error) return attempt.response;
        if (attempt.error) attempt.response = undefined;
      } catch (error) {
        attempt.error = toError(error);
        if (error instanceof ReqError && error.code === 'HTTP_STATUS') attempt.response = error.response;
      }
      const retry = await this.retryPlanner.planRetry(attempt, history, policy, { session });
      if (!retry) return attempt.response && !attempt.error ? attempt.response : Promise.reject(attempt.error);
      history = retry.history;
      notifyRetry(policy, attempt, attemptNumber, retry.delayMs);
      await this.#sleep(retry.delayMs, request);
    }
  }

  /** Returns the robots.txt for `request`, waiting out its retries in the caller's slot. */
  loadRobots(request: HttpRequest, session: string | undefined): Promise<RobotsTxt> {
    return this.#waitWhileDeferred(request, () => this.#robots.load(request, session));
  }

  #sendProbe(request: HttpRequest, session: string | undefined): Promise<HttpResponse> {
    const download = { request, session, purpose: 'subRequest', isPaced: true, isProbe: true } as const;
    return this.#waitWhileDeferred(request, () =>
      this.#sendWithPermit({ ...download, send: sendRequest, checkHop: async () => undefined }),
    );
  }

  async #sendWithPermit(download: DownloadRequest): Promise<HttpResponse | Refusal> {
    const { settings, queues, permits } = this.#dependencies;
    const { request, session, purpose } = download;
    let url = request.parsedUrl;
    const acquirePermit = () => permits.acquire(queues.getQueueName(url), purpose === 'subRequest');
    let token = download.token ?? (await acquirePermit());
    if (token === undefined) return HALTED;
    let sentAt: number | undefined;
    let refusal: Refusal | undefined;
    const releasePermit = () => {
      if (token !== undefined) permits.release(token, sentAt);
      token = sentAt = undefined;
    };
    const options = this.#createSendOptions(request, session, purpose);
    if (download.isPaced) {
      options.onSent = () => {
        sentAt = settings.clock.now();
      };
    }
    options.beforeWait = releasePermit;
    options.onHeaders = (status, headers) => {
      refusal = download.checkHeaders?.(status, headers);
      if (refusal) throw new ReqError('REJECTED', 'the crawl does not read this body', { request });
    };
    options.beforeRedirect = async (next) => {
      // No call waits while it holds a permit, so hops and sub-requests cannot deadlock.
      releasePermit();
      refusal = await download.checkHop(next, url);
      url = next.parsedUrl;
      token = refusal ? undefined : await acquirePermit();
      if (token !== undefined) return;
      refusal ??= HALTED;
      throw new ReqError('REJECTED', 'the crawl does not follow this redirect', { request: next });
    };
    try {
      const response = await download.send(this.client, this.#addHaltSignal(request), options);
      const { host } = getOriginAndHost(url);
      this.#backoff.recordStatus(host, response.status);
      if (!download.isProbe) this.#health.recordResponse(host, request, response, session);
      return response;
    } catch (error) {
      if (refusal) return refusal;
      if (error instanceof RequeueError) return { kind: 'deferred', delayMs: error.delayMs };
      throw error;
    } finally {
      releasePermit();
    }
  }

  /** Repeats `work` while it is deferred. A skip becomes a `REJECTED` error. */
  async #waitWhileDeferred<Result extends HttpResponse | RobotsTxt>(
    request: HttpRequest,
    work: () => Promise<Result | Refusal>,
  ): Promise<Result> {
    for (;;) {
      const result = await work();
      if (!('kind' in result)) return result;
      if (result.kind === 'skipped')
        throw new ReqError('REJECTED', result.detail ?? 'disallowed by robots.txt', { request });
      await this.#sleep(result.delayMs, request);
    }
  }

  async #sleep(delayMs: number, request: HttpRequest): Promise<void> {
    const { settings, haltSignal } = this.#dependencies;
    if (!(await sleep(settings.clock, delayMs, haltSignal)))
      throw new ReqError('ABORTED', 'the crawl has ended', { request });
  }

  #createSendOptions(request: HttpRequest, session: string | undefined, purpose: SendOptions['purpose']): SendOptions {
    const { scope, getJar } = this.#dependencies;
    return {
      jar: getJar(session),
      session,
      purpose,
      revalidate: this.isRevalidating,
      foreign: !scope.isSeeded(getOriginAndHost(request.parsedUrl).origin),
    };
  }

  /** An abort listener costs time on every request, so only a run with `maxDurationMs` cancels requests in flight. */
  #addHaltSignal(request: HttpRequest): HttpRequest {
    const { settings, haltSignal } = this.#dependencies;
    return settings.maxDurationMs === undefined || request.settings.signal
      ? request
      : request.clone().setSignal(haltSignal);
  }
}

const HALTED: Refusal = { kind: 'deferred', delayMs: 0 };
