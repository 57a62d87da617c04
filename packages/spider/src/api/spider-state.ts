import { EventEmitter } from 'node:events';
import { createLruCache, type Middleware } from '@spinneret/req';
import { ReplicatedState } from '../engine/coordination/replicated-state.js';
import type { SpiderGroup } from '../engine/coordination/spider-group.js';
import { CrawlRun } from '../engine/crawl-run.js';
import { ClientFactory } from '../engine/downloader/client-factory.js';
import { SeedList } from '../engine/frontier/seed-list.js';
import { RunController } from '../engine/run-controller.js';
import type { CrawlDefinition } from '../engine/wire-run.js';
import { createUsageError } from '../model/errors.js';
import type { CrawlEvents } from '../model/events.js';
import type { HealthIssue } from '../model/health/health.js';
import { IssueReporter } from '../model/health/issue-reporter.js';
import type { Settings } from '../model/settings.js';
import type { Stats } from '../model/stats.js';
import { summarise } from '../model/stats.js';
import type { Failure } from '../model/task.js';
import type { Logger } from '../platform/logger.js';
import { createLogger } from '../platform/logger.js';
import type { Rule } from '../rules/types.js';
import type { BatchSink } from '../sinks/contract.js';
import { createSinks } from '../sinks/registry.js';
import { readFailures } from '../store/formats/failure-record.js';
import { openStore } from '../store/open.js';
import type { Store } from '../store/store.js';
import { HookRegistry } from './hook-registry.js';
import type { SpiderOptions } from './options.js';
import { resolveOptions } from './options.js';
import { StatsCollector } from './stats-collector.js';

const MAX_HOST_DELAYS = 100_000;

export interface RunOptions {
  /** The sink behind `items()`. */
  extraSink?: BatchSink;
  group?: SpiderGroup;
}

/** A spider's state between and during runs. `Spider` is its public interface. */
export class SpiderState implements CrawlDefinition {
  readonly events: CrawlEvents = new EventEmitter();
  readonly stats = new StatsCollector(this.events);
  readonly profiler = this.stats.profiler;
  readonly hooks = new HookRegistry(this.profiler);
  readonly seedList = new SeedList((target) => this.clients.createRequest(target));
  readonly replicated = new ReplicatedState();
  readonly issues = new IssueReporter();
  readonly hostDelays = createLruCache<number>(MAX_HOST_DELAYS);
  /** The selectors of the rules' fields, by field name. */
  readonly selectors = new Map<string, string>();
  readonly rules: Rule[] = [];
  options: SpiderOptions = {};
  settings!: Settings;
  clients!: ClientFactory;
  log!: Logger;
  /** The controller of the current run, or of the next. */
  controller = new RunController();
  running: Promise<Stats> | undefined;
  readonly #ownClients: WeakSet<object>;
  #middlewares: Middleware[] = [];
  /** The current run's store. A memory store outlives its run, so that the next run can resume. */
  #store: Store | undefined;

  constructor(options: SpiderOptions, ownClients = new WeakSet<object>()) {
    this.#ownClients = ownClients;
    this.events.setMaxListeners(0);
    this.configure(options);
  }

  readonly getHostDelay = (host: string): number => this.hostDelays.get(host) ?? 0;

  readStats(): Stats {
    return this.stats.readStats();
  }

  addHealthIssue(issue: HealthIssue, isProblem: boolean): void {
    this.stats.addHealthIssue(issue, isProblem);
  }

  readonly readObservations = () => ({
    stats: this.readStats(),
    profile: this.stats.getItemProfile(),
    selectors: this.selectors,
    unmatchedHooks: [...this.hooks.unmatchedNames],
  });

  /** Changes nothing if it throws. */
  configure(changes: SpiderOptions, addedMiddlewares: Middleware[] = []): void {
    if (this.running) throw createUsageError('Options and middlewares cannot change while the spider runs');
    const options = { ...this.options, ...changes };
    const middlewares = [...this.#middlewares, ...addedMiddlewares];
    const { settings, clientOptions } = resolveOptions(options);
    createSinks(options.output);
    const clients = new ClientFactory(settings, clientOptions, middlewares, this.#ownClients);
    if (settings.store !== undefined) this.#store = undefined;
    Object.assign(this, { options, settings, clients, log: createLogger(settings.log) });
    this.#middlewares = middlewares;
  }

  /** Creates a state with `changes` to these options, and these page hooks, filters and seed origins. */
  derive(changes: SpiderOptions): SpiderState {
    const { client, ...options } = this.options;
    const { throwHttpErrors: _, ...clientOptions } = this.clients.baseClient.options;
    const derived = new SpiderState({ ...options, ...clientOptions, ...changes }, this.#ownClients);
    const middlewares = [...(client?.middlewares ?? []), ...this.#middlewares];
    derived.configure(
      {},
      middlewares.filter(({ policy }) => policy?.kind === 'filter'),
    );
    derived.hooks.copyPageHooks(this.hooks);
    for (const origin of this.seedList.origins) derived.seedList.origins.add(origin);
    return derived;
  }

  run(options: RunOptions = {}): Promise<Stats> {
    this.running ??= this.#run(options).finally(() => {
      this.running = undefined;
      this.controller = new RunController();
    });
    return this.running;
  }

  async submit(): Promise<void> {
    if (this.settings.store === undefined || this.running) {
      throw createUsageError('submit() needs a durable store, and a spider that is not running');
    }
    const store = await this.#openStore();
    await new CrawlRun(this, { store, controller: new RunController(), sinks: [] })
      .submit()
      .finally(() => store.close());
  }

  async listFailures(limit?: number): Promise<Failure[]> {
    if (this.#store) return Array.fromAsync(readFailures(this.#store, limit));
    const store = await this.#openStore(true);
    return Array.fromAsync(readFailures(store, limit)).finally(() => store.close());
  }

  async #run({ extraSink, group }: RunOptions): Promise<Stats> {
    const { controller, settings, log } = this;
    this.stats.startRun(settings.profile);
    try {
      if (settings.mode === 'changes' && settings.store === undefined) {
        throw createUsageError("The mode 'changes' needs a `store`, in which it keeps each item's last version");
      }
      if (settings.mode === 'changes') this.seedList.repeatSeeds();
      this.#store ??= await this.#openStore();
      const sinks = createSinks([this.options.output ?? [], extraSink ?? []].flat());
      await new CrawlRun(this, { store: this.#store, controller, sinks, group }).run();
    } catch (error) {
      controller.fail(error);
    }
    if (this.#store) group?.leave(this.#store);
    this.stats.endRun(controller.reason ?? 'finished');
    if (controller.error) this.events.emit('runFailed', { error: controller.error });
    const stats = this.readStats();
    if (!settings.joinOnly && !controller.error) {
      for (const { message } of stats.health.warnings) log.warn(message);
      for (const { message } of stats.health.problems) log.error(message);
    }
    // A summary adds nothing to an error that came before any page.
    if (settings.logSummary && (!controller.error || stats.pages + stats.failed > 0)) log.info(summarise(stats));
    for (const hook of this.hooks.finish) await Promise.try(() => hook(stats)).catch(controller.fail);
    await this.#close().catch(controller.fail);
    if (controller.error) throw controller.error;
    return stats;
  }

  #openStore(mustExist = false): Promise<Store> {
    const { store: location, syncStore: sync, clock } = this.settings;
    return openStore(
      { location, name: this.options.name, mustExist, sync, onWarning: (text) => this.log.warn(text) },
      clock,
    );
  }

  async #close(): Promise<void> {
    const durableStore = this.#store?.sharing === 'process' ? undefined : this.#store;
    if (durableStore) this.#store = undefined;
    await Promise.all([durableStore?.close(), this.clients.close()]);
  }
}
