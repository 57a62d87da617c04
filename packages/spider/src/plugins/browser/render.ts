import { hash } from 'node:crypto';
import { once, setMaxListeners } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  bodyLimitOf,
  encodeText,
  type Handler,
  HeaderMap,
  type HttpRequest,
  type HttpResponse,
  ReqError,
  timeoutOf,
} from '@spinneret/req';
import { systemClock } from '../../platform/clock.js';
import { ResponseCapture } from './capture.js';
import { CookieBridge, createJarFromResponse } from './cookie-bridge.js';
import { type BrowserOptions, capturedResponses, renderErrors, screenshots } from './options.js';
import { readPageHtml } from './page-html.js';
import { RequestInterceptor } from './request-interceptor.js';
import { DEFAULT_MAX_SCROLLS, scrollToEnd } from './scroll.js';
import type { Tab } from './tab.js';

/** One page to render. */
export interface RenderJob {
  request: HttpRequest;
  plain: HttpResponse;
  next: Handler;
  options: BrowserOptions<never>;
  onLoadError(error: unknown): void;
  /** Called if the page is still growing after `maxScrolls`. */
  onScrollLimit(maxScrolls: number): void;
}

/** Renders a page in a tab. Whichever comes first ends it: the result, the deadline, an abort or a crash. */
export function renderPage(tab: Tab, job: RenderJob): Promise<HttpResponse> {
  const { request, options } = job;
  const { block = [], waitFor } = options;
  const timeoutMs = (options.timeoutMs ?? timeoutOf(request)) || Infinity;
  const blocked = new Set(block === true ? ['image', 'font', 'media'] : block || []);
  const controller = new AbortController();
  const { signal } = controller;
  const cookies = new CookieBridge(tab.page.context(), request.call.jar ?? createJarFromResponse(job.plain));
  const capture = new ResponseCapture(options.capture, request);
  let cancelTimer: (() => void) | undefined;

  return new Promise<HttpResponse>((finish, fail) => {
    const failWith = (code: ReqError['code'], reason: string) => fail(new ReqError(code, reason, { request }));
    const startTimer = () => {
      cancelTimer?.();
      const reason = `rendering timed out after ${timeoutMs} ms${waitFor ? ` (waitFor is "${waitFor}")` : ''}`;
      if (!signal.aborted) cancelTimer = systemClock.setTimer(() => failWith('TIMEOUT', reason), timeoutMs);
    };
    const runUntimed = async (work: () => unknown) => {
      cancelTimer?.();
      await work();
      startTimer();
    };
    const onLoadError = (error: unknown) => signal.aborted || job.onLoadError(error);
    const interceptor = new RequestInterceptor({
      ...job,
      tab,
      cookies,
      capture,
      blocked,
      signal,
      runUntimed,
      fail,
      finish,
      onLoadError,
    });
    const onCrash = () => failWith('NETWORK', 'the browser crashed');
    tab.user = { handleRequest: (intercepted) => interceptor.handleRequest(intercepted), onCrash };

    const requestSignal = request.settings.signal;
    if (requestSignal?.aborted) return failWith('ABORTED', 'aborted');
    if (requestSignal) {
      setMaxListeners(0, requestSignal);
      once(requestSignal, 'abort', { signal }).then(() => failWith('ABORTED', 'aborted'), fail);
    }
    startTimer();
    const attachCapture = (response: HttpResponse) => {
      // A request that is still in flight must not change the list that the hooks iterate.
      if (options.capture) capturedResponses.set(response.body, [...capture.responses]);
      finish(response);
    };
    loadPage(tab, interceptor, job, timeoutMs / 2, startTimer).then(attachCapture, (error) =>
      tab.isDead ? onCrash() : fail(error),
    );
  }).finally(async () => {
    cancelTimer?.();
    tab.user = undefined;
    controller.abort();
    // Also after a failure: the site may have renewed the session. Only a crash prevents it.
    await cookies.save().catch(() => {});
  });
}

async function loadPage(
  { page, cdp }: Tab,
  interceptor: RequestInterceptor,
  job: RenderJob,
  timeoutMs: number,
  restartTimer: () => void,
): Promise<HttpResponse> {
  const { request, plain, options } = job;
  const userAgent = request.call.sentHeaders?.get('user-agent') ?? request.headers.get('user-agent');
  if (userAgent) await cdp.send('Emulation.setUserAgentOverride', { userAgent });
  // Scripts can read the address, and cannot fetch from one that holds a password.
  await page.goto(Object.assign(new URL(request.url), { username: '', password: '' }).href, { waitUntil: 'commit' });
  if (options.waitFor) await page.waitForSelector(options.waitFor, { state: 'attached' });
  else await interceptor.waitForNetworkIdle(timeoutMs);
  // Not DOMContentLoaded, which never comes if a navigation that led nowhere has stopped the parser.
  while (await ignoreNavigationError(page.evaluate('document.readyState === "loading"'))) await sleep(25);
  if (options.page) {
    await (options.page as (page: unknown, resp: HttpResponse) => unknown)(page, plain);
    await interceptor.waitForNetworkIdle(timeoutMs / 2);
  }
  let scrollError: Error | undefined;
  if (options.scroll) {
    const maxScrolls = options.scroll === true ? DEFAULT_MAX_SCROLLS : options.scroll;
    const scrolling = scrollToEnd(page, interceptor, { maxScrolls, timeoutMs: timeoutMs / 2, onGrowth: restartTimer });
    if ((await ignoreNavigationError(scrolling)) === false) {
      job.onScrollLimit(maxScrolls);
      // A number in `scroll` is a limit that the user chose.
      const reason = `the page was still growing after ${maxScrolls} scrolls; set \`scroll\` to a number`;
      if (options.scroll === true) scrollError = new ReqError('BODY_TOO_LARGE', reason, { request });
    }
    await interceptor.waitForNetworkIdle(timeoutMs / 2);
  }
  let html: string | undefined;
  while (html === undefined) {
    const { document } = interceptor;
    html = await ignoreNavigationError(readPageHtml(page));
    if (interceptor.isNavigating || interceptor.document !== document) html = undefined;
    if (html === undefined) await interceptor.waitForNetworkIdle(timeoutMs);
  }
  const response = toResponse(interceptor, html, page.url());
  const error = interceptor.getLoadError() ?? scrollError;
  if (error) renderErrors.set(response.body, error);
  if (options.screenshot) await saveScreenshot(response, await page.screenshot({ fullPage: true }), options.screenshot);
  return response;
}

/** What was read from the page, or undefined if a navigation got in the way. */
function ignoreNavigationError<Value>(promise: Promise<Value>): Promise<Value | undefined> {
  return promise.catch((error: Error) => {
    if (!/navigat/i.test(error.message)) throw error;
    return undefined;
  });
}

/** The HTML stays in the page's own charset, in which its links and forms must be encoded. */
function toResponse({ document, redirectChain }: RequestInterceptor, html: string, shownUrl: string): HttpResponse {
  const { request } = document;
  const encoding = /^utf-16|^replacement/.test(document.encoding) ? 'utf-8' : document.encoding;
  const body = encodeText(html, encoding);
  const limit = bodyLimitOf(request);
  if (body.length > limit) {
    throw new ReqError('BODY_TOO_LARGE', `the rendered page is larger than ${limit} bytes`, { request });
  }
  const headers = new HeaderMap(document.headers);
  for (const name of ['content-length', 'content-encoding', 'transfer-encoding']) headers.delete(name);
  headers.set('content-type', `text/html; charset=${encoding}`);
  // A script may have changed the address with `pushState`, and the page's links are relative to that.
  const url = URL.parse(shownUrl)?.origin === request.parsedUrl.origin ? shownUrl : document.url;
  // Its signal has fired by the time that a hook might send this request again.
  return document.with({ request: request.clone().setSignal(undefined), headers, body, url, redirectChain });
}

async function saveScreenshot({ url, body }: HttpResponse, png: Buffer, directory: string | true): Promise<void> {
  let path: string | undefined;
  if (directory !== true) {
    const { host, pathname } = new URL(url);
    const stem = `${host}${pathname}`
      .match(/[a-z\d]+/gi)
      ?.join('-')
      .slice(0, 80);
    path = join(directory, `${stem}-${hash('sha256', url).slice(0, 16)}.png`);
    await mkdir(directory, { recursive: true });
    await writeFile(path, png);
  }
  screenshots.set(body, { png, path });
}
