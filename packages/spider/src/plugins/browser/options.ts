import type { HttpResponse, Pattern } from '@spinneret/req';

/** The parts of Playwright's `Locator` that most callbacks need. */
export interface BrowserLocator {
  click(): Promise<void>;
  fill(value: string): Promise<void>;
  count(): Promise<number>;
  isVisible(): Promise<boolean>;
  first(): BrowserLocator;
  last(): BrowserLocator;
  scrollIntoViewIfNeeded(): Promise<void>;
  waitFor(): Promise<void>;
}

/**
 * The parts of Playwright's `Page` that most callbacks need, so that a program compiles without that package.
 * For all of it, write `page: (page: Page) => …`.
 */
export interface BrowserPage {
  url(): string;
  click(selector: string, options?: object): Promise<void>;
  fill(selector: string, value: string): Promise<void>;
  press(selector: string, key: string): Promise<void>;
  locator(selector: string): BrowserLocator;
  getByText(text: string | RegExp): BrowserLocator;
  getByRole(role: string, options?: { name?: string | RegExp }): BrowserLocator;
  waitForSelector(selector: string, options?: object): Promise<unknown>;
  waitForFunction(test: string | (() => unknown)): Promise<unknown>;
  waitForTimeout(ms: number): Promise<void>;
  evaluate<Result>(script: string | (() => Result)): Promise<Awaited<Result>>;
  screenshot(options?: { path?: string; fullPage?: boolean }): Promise<Buffer>;
  mouse: { wheel(x: number, y: number): Promise<void> };
  keyboard: { press(key: string): Promise<void> };
}

/** What `block` can keep a page from loading. */
export const BLOCKABLE = ['image', 'font', 'media', 'stylesheet'] as const;

/** Options of `withBrowser`. With neither `match` nor `when`, every HTML page is rendered. */
export interface BrowserOptions<Page = BrowserPage> {
  /** Render the pages whose URL matches. */
  match?: Pattern | readonly Pattern[];
  /** Render the pages that this picks by their plain response, whatever its status. */
  when?: (resp: HttpResponse) => boolean | Promise<boolean>;
  /** Wait until this selector matches, instead of until the network is idle. */
  waitFor?: string;
  /** Clicks, types and scrolls, after the wait and before the HTML is read. `resp` is the plain response. */
  page?: (page: Page, resp: HttpResponse) => unknown;
  /** Scrolls an endless list until it stops growing, at most this many times. `true` means 100. */
  scroll?: boolean | number;
  /** Runs the response hooks on the JSON that the page fetches, or on those URLs that match. */
  capture?: boolean | Pattern | readonly Pattern[];
  /** Takes a PNG of each whole page, for `screenshotOf`. With a directory, also saves it there. */
  screenshot?: boolean | string;
  /** What not to load. `true` means images, fonts and media. */
  block?: boolean | readonly (typeof BLOCKABLE)[number][];
  /** Also render what `ctx.fetch` gets. Default false. */
  subRequests?: boolean;
  /** Pages open at once. Default 4. */
  maxPages?: number;
  /** The time for rendering one page. Default: the request's timeout. 0 means no limit. */
  timeoutMs?: number;
  /** Default 1280 by 720. */
  viewport?: { width: number; height: number };
  /** The browser's program. Default: `SPINNERET_BROWSER`, or else Chromium, Chrome or Edge on PATH. */
  executablePath?: string;
}

/** A screenshot of a rendered page. */
export interface Screenshot {
  png: Buffer;
  /** Where it was saved, if `screenshot` names a directory. */
  path?: string;
}

/** By the rendered body, which every copy of a response shares. */
export const screenshots = new WeakMap<Buffer, Screenshot>();
/** Why a rendered page is incomplete. */
export const renderErrors = new WeakMap<Buffer, Error>();
export const capturedResponses = new WeakMap<Buffer, HttpResponse[]>();
