import {
  getErrorMessage,
  type Handler,
  type HttpRequest,
  type HttpResponse,
  type Middleware,
  ReqError,
  redactUrl,
  withParallelismLimiter,
} from '@spinneret/req';
import type { Browser } from 'playwright-core';
import type { Spider } from '../../api/spider.js';
import { SpiderError } from '../../model/errors.js';
import { launchBrowser } from './launch.js';
import type { BrowserOptions } from './options.js';
import { renderPage } from './render.js';
import { Tab } from './tab.js';

/** A tab is replaced after this many pages, because renderers grow. */
const MAX_RENDERS_PER_TAB = 50;
/** How long a browser that no spider holds outlives its last page. */
const IDLE_TIMEOUT_MS = 1000;

/** One browser, started when needed and again after a crash, and its pool of tabs. */
export class Renderer {
  readonly #options: BrowserOptions<never>;
  readonly #maxPages: number;
  readonly #limiter: Middleware;
  #browser: Promise<Browser> | undefined;
  #idleTabs: Tab[] = [];
  /** The spiders whose runs keep the browser open. */
  readonly #holders = new Set<Spider>();
  /** The pages that have a tab or wait for one. */
  #pageCount = 0;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(options: BrowserOptions<never>) {
    this.#options = options;
    this.#maxPages = options.maxPages ?? 4;
    this.#limiter = withParallelismLimiter({ max: this.#maxPages, eachHost: false });
  }

  /** Starts the browser, and keeps it until the spider's run has ended. */
  async hold(spider: Spider): Promise<void> {
    this.#holders.add(spider);
    await this.#getBrowser();
  }

  async release(spider: Spider): Promise<void> {
    this.#holders.delete(spider);
    await this.#closeIfUnused();
  }

  async render(request: HttpRequest, plain: HttpResponse, next: Handler): Promise<HttpResponse> {
    const onLoadError = (error: unknown) => {
      const [spider] = this.#holders;
      spider?.count('browser.notLoaded');
      spider?.log.debug(`Not loaded by the browser: ${getErrorMessage(error)}`);
    };
    const onScrollLimit = (maxScrolls: number) => {
      this.#holders.values().next().value?.count('browser.scrollLimit');
      this.#warn(
        `${redactUrl(plain.url)} was still growing after ${maxScrolls} scrolls; raise \`scroll\` to load more`,
      );
    };
    const renderInTab = async () => {
      const tab = await this.#acquireTab(request);
      try {
        const response = await renderPage(tab, {
          request,
          plain,
          next,
          options: this.#options,
          onLoadError,
          onScrollLimit,
        });
        await this.#releaseTab(tab);
        return response;
      } catch (error) {
        await tab.close();
        throw error;
      }
    };
    // The pages in the tabs may need this host's permits to navigate.
    if (this.#pageCount++ >= this.#maxPages) request.call.beforeWait?.();
    try {
      return await this.#limiter(renderInTab)(request);
    } finally {
      clearTimeout(this.#idleTimer);
      this.#pageCount--;
      this.#idleTimer = setTimeout(() => this.#closeIfUnused(), IDLE_TIMEOUT_MS).unref();
    }
  }

  async close(): Promise<void> {
    const browser = this.#browser;
    this.#browser = undefined;
    this.#idleTabs = [];
    await browser?.then((running) => running.close()).catch(() => {});
  }

  async #closeIfUnused(): Promise<void> {
    if (this.#holders.size + this.#pageCount === 0) await this.close();
  }

  #warn(message: string): void {
    const [spider] = this.#holders;
    if (spider) spider.log.warn(message);
    else process.emitWarning(message);
  }

  #getBrowser(): Promise<Browser> {
    if (this.#browser) return this.#browser;
    const launch = launchBrowser(this.#options.executablePath, (message) => this.#warn(message));
    const clearBrowser = () => {
      if (this.#browser === launch) this.#browser = undefined;
    };
    launch.then((browser) => browser.on('disconnected', clearBrowser), clearBrowser);
    this.#browser = launch;
    return launch;
  }

  async #acquireTab(request: HttpRequest): Promise<Tab> {
    const { jar } = request.call;
    this.#idleTabs = this.#idleTabs.filter((tab) => !tab.isDead);
    const index = this.#idleTabs.findIndex((tab) => tab.owner === jar);
    // Another session's tab makes room.
    const [tab] = this.#idleTabs.splice(Math.max(index, 0), 1);
    if (tab && index >= 0) return tab;
    await tab?.close();
    try {
      return await Tab.open(await this.#getBrowser(), jar, this.#options.viewport);
    } catch (cause) {
      if (cause instanceof SpiderError) throw cause;
      const reason = `the browser could not open a page: ${getErrorMessage(cause).split('\n')[0]}`;
      throw new ReqError('NETWORK', reason, { request, cause });
    }
  }

  async #releaseTab(tab: Tab): Promise<void> {
    // Calls without a jar share nothing, so they do not share a tab's storage either.
    if (!tab.owner || ++tab.renderCount >= MAX_RENDERS_PER_TAB) return tab.close();
    await tab.clear().then(
      () => this.#idleTabs.push(tab),
      () => tab.close(),
    );
  }
}
