import { checks, compilePatterns, type HttpResponse, type Middleware, type OptionSchema } from '@spinneret/req';
import type { Plugin, Spider } from '../../api/spider.js';
import { validateOptions } from '../../model/validation.js';
import {
  BLOCKABLE,
  type BrowserOptions,
  type BrowserPage,
  capturedResponses,
  renderErrors,
  type Screenshot,
  screenshots,
} from './options.js';
import type { Renderer } from './renderer.js';

/** A plugin for a spider, and a middleware for a client. */
export interface BrowserExtension extends Middleware, Plugin {
  readonly name: string;
  /** Ends the browser now. A spider does so when its run ends, and a client's browser ends soon after its last page. */
  close(): Promise<void>;
}

const SCHEMA: OptionSchema<BrowserOptions> = {
  match: checks.patterns,
  when: checks.function,
  waitFor: checks.string,
  page: checks.function,
  scroll: checks.anyOf(checks.boolean, checks.number(1)),
  capture: checks.anyOf(checks.boolean, checks.patterns),
  screenshot: checks.anyOf(checks.boolean, checks.string),
  block: checks.anyOf(checks.boolean, checks.listOf(checks.oneOf(...BLOCKABLE))),
  subRequests: checks.boolean,
  maxPages: checks.number(1),
  timeoutMs: checks.number(),
  viewport: checks.object,
  executablePath: checks.string,
};

/**
 * Renders pages in Chromium, so that hooks see the HTML that scripts have built. Needs the package playwright-core.
 * @example spider.use(withBrowser({ match: '/app/**', waitFor: '.price', block: ['image', 'font'] }));
 * @example const resp = await createClient().use(withBrowser()).get('https://example.org/').do();
 */
export function withBrowser<Page = BrowserPage>(options: BrowserOptions<Page> = {}): BrowserExtension {
  validateOptions('withBrowser', options, SCHEMA);
  const { match, when, subRequests } = options;
  const matches = match === undefined ? () => when === undefined : compilePatterns(match);
  let loading: Promise<Renderer> | undefined;
  const loadRenderer = () => {
    loading ??= import('./renderer.js').then(({ Renderer }) => new Renderer(options));
    return loading;
  };

  const middleware: Middleware = (next) => async (request) => {
    const { purpose, stream } = request.call;
    if (stream || purpose === 'robots' || (purpose === 'subRequest' && !subRequests)) return next(request);
    // What inner middlewares add, they add again for each subresource.
    const plain = await next(request.clone());
    const isPage = plain.body.length > 0 && !(plain.status >= 300 && plain.status < 400) && plain.isHtml;
    if (!isPage || !((plain.ok && matches(request.parsedUrl)) || (await when?.(plain)))) return plain;
    return (await loadRenderer()).render(request, plain, next);
  };

  function setup(spider: Spider): void {
    spider.use(middleware);
    if (spider.options.hashRoutes === undefined) spider.configure({ hashRoutes: when || !match ? true : match });
    spider.onResp(async (ctx) => {
      const error = renderErrors.get(ctx.resp.body);
      if (error) ctx.addFailure(ctx.original, error);
      for (const resp of getCapturedResponses(ctx.resp)) await ctx.handleResponse(resp);
    });
    // A browser that cannot start should stop the crawl, not fail each page.
    spider.onStart(async () => (await loadRenderer()).hold(spider));
    spider.onFinish(async () => (await loading)?.release(spider));
  }

  const browser: Middleware = (next) => middleware(next);
  return Object.assign(browser, { setup, close: async () => (await loading)?.close() });
}

/** Returns the screenshot of `resp` from `withBrowser({ screenshot })`. @example screenshotOf(ctx.resp)?.png */
export const screenshotOf = (resp: HttpResponse): Screenshot | undefined => screenshots.get(resp.body);

/**
 * Returns the JSON responses that the page `resp` fetched under `withBrowser({ capture })`.
 * @example getCapturedResponses(ctx.resp).map((resp) => resp.json());
 */
export const getCapturedResponses = (resp: HttpResponse): HttpResponse[] => capturedResponses.get(resp.body) ?? [];
