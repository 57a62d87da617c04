import { channel } from 'node:diagnostics_channel';
import type { EventEmitter } from 'node:events';
import type { CookieJar, Middleware, Selection } from '@spinneret/req';
import { checkJsonPath, checkSelector, checkXPath, getErrorMessage, type HttpResponse } from '@spinneret/req';
import { splitSelection } from '../extract/fields/elements.js';
import type { Context, ErrorContext, Handler, ParentContext, RequestContext, StartContext } from '../model/context.js';
import type { PageError } from '../model/errors.js';
import { createUsageError } from '../model/errors.js';
import type { CrawlEventMap } from '../model/events.js';
import type { Serialized } from '../model/item.js';
import type { Stats } from '../model/stats.js';
import type {
  Failure,
  HandlerRef,
  LooseTaskArguments,
  Meta,
  SkipReason,
  Target,
  Task,
  TaskArguments,
  TaskOptions,
} from '../model/task.js';
import type { Logger } from '../platform/logger.js';
import { listFieldSelectors } from '../rules/field-selectors.js';
import { RuleSet } from '../rules/rule-set.js';
import type { Rule } from '../rules/types.js';
import { IteratorSink } from '../sinks/iterator/iterator-sink.js';
import { checkStorable } from '../store/formats/stored-task.js';
import type { SpiderOptions } from './options.js';
import { SpiderState } from './spider-state.js';

/** Extends a spider through its public methods. */
export interface Plugin<Item = unknown, Input = Item> {
  name: string;
  setup(spider: Spider<Item, Input, unknown>): void;
}

/** What `seedFrom` reads: a target, alone or with task options of its own. */
export type Seed<Input = unknown> = Target | ({ target: Target } & TaskOptions<Meta, Meta, Input>);

/** Each spider is published here just before it runs, while it can still be configured. */
const startChannel = channel('spinneret:start');

/** Publishes `spider` on `startChannel`, and returns its state, whose configuration is then final. */
export let prepareRun: (spider: object) => SpiderState;

/** Returns the state of `spider`, with its rules ready to run without `onStart`. */
export let prepareOfflineRun: (spider: object) => SpiderState;

/** A crawler. `Input` is what `addItem` takes, and `Item` what `itemSchema` makes of it. */
export class Spider<Item = unknown, Input = Item, Output = Serialized<Item>> {
  readonly #state: SpiderState;
  #rules: RuleSet | undefined;
  #hasItemReader = false;

  static {
    prepareRun = (spider) => {
      if (!(#state in spider)) throw createUsageError('runSpiders takes a list of spiders from createSpider()');
      if (!spider.#state.running) startChannel.publish(spider);
      return spider.#state;
    };
    prepareOfflineRun = (spider) => {
      if (!(#state in Object(spider) && #state in spider))
        throw createUsageError('runRoute takes a spider from createSpider()');
      spider.#rules?.link();
      return spider.#state;
    };
  }

  constructor(options: SpiderOptions<Item, Input, Output> = {}) {
    this.#state = new SpiderState(options);
  }

  get name(): string {
    return this.#state.settings.name;
  }

  /** The options, without defaults. */
  get options(): Readonly<SpiderOptions> {
    return this.#state.options;
  }

  get log(): Logger {
    return this.#state.log;
  }

  /** The statistics of the current run, or of the last one. */
  get stats(): Stats {
    return this.#state.readStats();
  }

  /** Whether the spider has been run through `items()`. */
  get hasItemReader(): boolean {
    return this.#hasItemReader;
  }

  /** Merges `options` into the spider's, before a run. @example spider.configure({ maxRequests: 100 }); */
  configure(options: SpiderOptions<Item, Input, Output>): this {
    this.#state.configure(options);
    return this;
  }

  /** Adds req middlewares and plugins. @example spider.use(withDelayLimiter({ delayMs: 500 }), withSitemaps()); */
  use(...extensions: (Middleware | Plugin<Item, Input> | Plugin)[]): this {
    for (const extension of extensions) {
      // One that is both, such as `withBrowser()`, adds its own middleware.
      const plugin = extension as Partial<Plugin<Item, Input>> | undefined;
      if (typeof plugin?.setup === 'function') plugin.setup(this);
      else if (typeof extension === 'function') this.#state.configure({}, [extension]);
      else throw createUsageError('use() takes middlewares, and plugins: { name, setup(spider) }');
    }
    return this;
  }

  /**
   * Runs `hook` once for each `wait()`, before any task. Its tasks are seeds.
   * @example spider.onStart((ctx) => ctx.fetch(req.post(loginUrl).setFormBody({ user, password })));
   */
  onStart(hook: (ctx: StartContext<Input>) => unknown): this {
    this.#state.hooks.addHandler('start', 'onStart', hook);
    return this;
  }

  /** Runs `hook` when a run has ended and its outputs are complete. @example spider.onFinish(console.log); */
  onFinish(hook: (stats: Stats) => unknown): this {
    this.#state.hooks.addHook('finish', 'onFinish', hook);
    return this;
  }

  /**
   * Runs `hook` before a task is queued. It may modify the task, or return `null` to drop it.
   * @example spider.onTask((_ctx, task) => (task.url.includes('/print/') ? null : task));
   */
  onTask(hook: (ctx: ParentContext<Input>, task: Task) => unknown): this {
    this.#state.hooks.addHook('task', 'onTask', hook);
    return this;
  }

  /**
   * Runs `hook` before each attempt. It may modify `ctx.req`, or call `ctx.abort()`.
   * @example spider.onRequest((ctx) => ctx.req.setHeader('accept-language', 'de'));
   */
  onRequest(hook: (ctx: RequestContext<Meta, Input>) => unknown): this {
    this.#state.hooks.addHandler('request', 'onRequest', hook);
    return this;
  }

  /** Runs `hook` for every accepted response. @example spider.onResp((ctx) => ctx.followLinks()); */
  onResp(hook: (ctx: Context<Meta, Input>) => unknown): this {
    this.#state.hooks.addHandler('response', 'onResp', hook);
    return this;
  }

  /**
   * Runs `hook` for each match of the selector `css` in an HTML page.
   * @example spider.onHTML('a[href]', (ctx, a) => ctx.addTask(a.attr('href')));
   */
  onHTML(css: string, hook: (ctx: Context<Meta, Input>, element: Selection) => unknown): this {
    checkSelector(css);
    this.#state.hooks.addMatchHandler(`onHTML ${css}`, hook, (resp) => (resp.isHtml ? resp.select(css) : []));
    return this;
  }

  /**
   * Runs `hook` for each node that `xpath` selects in an XML or HTML page.
   * @example spider.onXML('//item/link', (ctx, link) => ctx.addTask(link.text()));
   */
  onXML(xpath: string, hook: (ctx: Context<Meta, Input>, element: Selection) => unknown): this {
    checkXPath(xpath);
    const findNodes = (resp: HttpResponse) => (resp.isXml || resp.isHtml ? splitSelection(resp.xpathNodes(xpath)) : []);
    this.#state.hooks.addMatchHandler(`onXML ${xpath}`, hook, findNodes);
    return this;
  }

  /**
   * Runs `hook` for each value that `jsonPath` matches in a JSON response.
   * @example spider.onJSON('$.products[*]', (ctx, product) => ctx.addItem(product));
   */
  onJSON<Value = unknown>(jsonPath: string, hook: (ctx: Context<Meta, Input>, value: Value) => unknown): this {
    checkJsonPath(jsonPath);
    this.#state.hooks.addMatchHandler(`onJSON ${jsonPath}`, hook, (resp) =>
      resp.isJson ? resp.jsonPath(jsonPath) : [],
    );
    return this;
  }

  /**
   * Runs `hook` for each item, after its page's handlers. It may return a replacement, or `null` to drop the item.
   * @example spider.onItem((_ctx, item) => (item.price > 0 ? item : null));
   */
  onItem(hook: (ctx: Context<Meta, Input>, item: Item) => unknown): this {
    this.#state.hooks.addHook('item', 'onItem', hook);
    return this;
  }

  /**
   * Runs `hook` before a retry is queued. Returning `false` fails the task instead.
   * @example spider.onRetry((_ctx, error) => error.code !== 'TIMEOUT');
   */
  onRetry(hook: (ctx: ErrorContext<Input>, error: PageError) => unknown): this {
    this.#state.hooks.addHook('retry', 'onRetry', hook);
    return this;
  }

  /**
   * Runs `hook` when a page has failed. It may add items and tasks, or call `ctx.retry()`.
   * @example spider.onError((ctx, error) => ctx.addItem({ url: ctx.req.url, error: error.code }));
   */
  onError(hook: (ctx: ErrorContext<Input>, error: PageError) => unknown): this {
    this.#state.hooks.addHandler('error', 'onError', hook);
    return this;
  }

  /**
   * Runs `hook` for every skipped task or link, duplicates included.
   * @example spider.onSkip((task, reason) => console.log(reason, task.url));
   */
  onSkip(hook: (task: Task, reason: SkipReason) => unknown): this {
    this.#state.hooks.addHook('skip', 'onSkip', hook);
    return this;
  }

  /**
   * Calls `listener` synchronously for each event called `name`. It cannot affect the crawl; its errors are logged.
   * @example spider.on('hostPaused', ({ host, pauseMs }) => console.log(host, pauseMs));
   */
  on<Name extends keyof CrawlEventMap>(name: Name, listener: (event: CrawlEventMap[Name]) => void): this {
    const events: EventEmitter = this.#state.events;
    const logError = (err: unknown) => this.log.error({ err }, `A ${name} listener failed: ${getErrorMessage(err)}`);
    events.on(name, (event) => void Promise.try(listener, event).catch(logError));
    return this;
  }

  /**
   * Registers `handler` under `name`, so that a stored task can refer to it. Returns `handler`.
   * @example const product = spider.route('product', (ctx) => ctx.addItem({ title: ctx.resp.title() }));
   */
  route<M extends object = Meta>(name: string, handler: Handler<M, Input>): Handler<M, Input> {
    this.#state.hooks.addRoute(name, handler);
    return handler;
  }

  /**
   * Adds a rule: which pages to take, and the rows to read from them.
   * @example spider.rule({ name: 'list', url: '/news/*', each: 'li', fields: { title: 'a', url: 'a@href' } });
   */
  rule(rule: Rule): this {
    this.#rules ??= new RuleSet(this as Spider, this.#state.issues);
    this.#rules.add(rule);
    this.#state.rules.push(rule);
    this.#state.hooks.beforeSkip ??= this.#rules.emitSkippedRow.bind(this.#rules);
    for (const [name, selector] of listFieldSelectors(rule)) this.#state.selectors.set(name, selector);
    return this;
  }

  /** Adds each of `rules`. @example spider.rules(loadRules('news.yaml')); */
  rules(rules: readonly Rule[]): this {
    for (const rule of rules) this.rule(rule);
    return this;
  }

  /** Returns the names of the rules whose `url` matches `url`. @example spider.findRuleNames('https://example.org/'); */
  findRuleNames(url: string): string[] {
    return this.#rules?.findRuleNames(url) ?? [];
  }

  /**
   * Adds the seed `target`, before or during a run. Throws unless it is an http(s) URL or request.
   * @param args Handlers, or task options.
   * @example spider.seedTask('https://example.org/', { handler: 'list', meta: { shelf: 'new' } });
   */
  seedTask<M extends object = Meta>(target: Target, ...args: TaskArguments<M, Meta, Input>): this;
  seedTask(target: Target, ...args: LooseTaskArguments): this {
    const { seedList, settings, hooks } = this.#state;
    const task = seedList.create(target, args);
    // A name may belong to a route that comes later in the script.
    const toRouteName = (handler: HandlerRef) => (typeof handler === 'string' ? handler : hooks.toRouteName(handler));
    if (settings.store !== undefined) checkStorable(task, toRouteName);
    seedList.add(task, args.length === 0);
    return this;
  }

  /**
   * Adds `seeds` from a list, a generator or a stream, which is read lazily. Blank lines are ignored.
   * @param args Handlers or task options for every seed.
   * @example spider.seedFrom(createInterface({ input: createReadStream('urls.txt') }));
   */
  seedFrom<M extends object = Meta>(
    seeds: Iterable<Seed<Input>> | AsyncIterable<Seed<Input>>,
    ...args: TaskArguments<M, Meta, Input>
  ): this;
  seedFrom(seeds: Iterable<unknown> | AsyncIterable<unknown>, ...args: LooseTaskArguments): this {
    this.#state.seedList.addSource(seeds, args);
    return this;
  }

  /**
   * Runs the crawl to its end. Rejects if every seed failed, or if an output, the store or `onStart` did.
   * @example const { ok, pages } = await spider.wait();
   */
  async wait(): Promise<Stats> {
    return prepareRun(this).run();
  }

  /**
   * Runs the crawl, with backpressure from the reader. Leaving the loop stops it.
   * @example for await (const item of spider.items()) console.log(item);
   */
  items(): AsyncGenerator<Output>;
  items(options: { withIds: true }): AsyncGenerator<{ id: string; item: Output }>;
  async *items(options?: { withIds: true }): AsyncGenerator<unknown> {
    if (this.#state.running) throw createUsageError('items() runs the crawl, so call it instead of wait()');
    const sink = new IteratorSink<Output>();
    this.#hasItemReader = true;
    for await (const entry of sink.read(prepareRun(this).run({ extraSink: sink }), () => this.stop())) {
      yield options?.withIds ? entry : entry.item;
    }
  }

  /** Stores the seeds for waiting workers, without crawling. @example await spider.seedFrom(urls).submit(); */
  submit(): Promise<void> {
    return this.#state.submit();
  }

  /** Starts no more pages until `resume()`. Those in progress finish. @example spider.pause(); */
  pause(): void {
    this.#state.controller.isPaused = true;
  }

  /** Undoes `pause()`. @example setTimeout(() => spider.resume(), 60_000); */
  resume(): void {
    this.#state.controller.isPaused = false;
    this.#state.controller.wakeSignal.notify();
  }

  /** Ends the run after the pages in progress; the rest stay queued. @example spider.stop(); */
  stop(): void {
    if (this.#state.running) this.#state.controller.stop('stopped');
  }

  /** Lists the failed tasks of all workers, up to `limit`. @example console.table(await spider.failures()); */
  failures({ limit }: { limit?: number } = {}): Promise<Failure[]> {
    return this.#state.listFailures(limit);
  }

  /** Returns the cookie jar of `session`, or the default one. @example spider.cookies().import(cookiesTxt); */
  cookies(session?: string): CookieJar {
    return this.#state.replicated.getJar(session);
  }

  /** Adds `amount` to `stats.counters[name]`. @example spider.count('soldOut'); */
  count(name: string, amount = 1): void {
    this.#state.stats.addToCounter(name, amount);
  }

  /**
   * Sets the least delay between requests to `host` (with its port, if any). A longer Crawl-delay still applies.
   * @example spider.setHostDelay('example.org', 2000);
   */
  setHostDelay(host: string, delayMs: number): void {
    this.#state.hostDelays.set(host, Math.max(0, Math.round(delayMs)) || 0);
  }
}
