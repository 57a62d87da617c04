import type { CrawlEvents } from '../model/events.js';
import type { HealthIssue } from '../model/health/health.js';
import type { IssueReporter } from '../model/health/issue-reporter.js';
import type { Hooks } from '../model/hooks.js';
import type { Settings } from '../model/settings.js';
import type { Stats } from '../model/stats.js';
import type { Logger } from '../platform/logger.js';
import type { Profiler } from '../platform/profiler.js';
import type { ManagedSink } from '../sinks/managed-sink.js';
import type { HostPace, Store } from '../store/store.js';
import type { CrawlInput } from './coordination/crawl-identity.js';
import type { ReplicatedState } from './coordination/replicated-state.js';
import { SharedValues } from './coordination/shared-values.js';
import type { SpiderGroup } from './coordination/spider-group.js';
import { WorkerRegistry } from './coordination/worker-registry.js';
import { CrawlLoop } from './crawl-loop.js';
import type { ClientFactory } from './downloader/client-factory.js';
import { Downloader } from './downloader/downloader.js';
import { HostQueues } from './downloader/host-queues.js';
import { Permits } from './downloader/permits.js';
import { ItemExporter } from './exporter/item-exporter.js';
import { LinkGraph } from './frontier/link-graph.js';
import type { SeedList } from './frontier/seed-list.js';
import { SeedLoader } from './frontier/seed-loader.js';
import { SkipExplainer } from './frontier/skip-explainer.js';
import { TaskFilter } from './frontier/task-filter.js';
import { TrapGuard } from './frontier/traps/trap-guard.js';
import { UrlIdentity } from './frontier/url-identity.js';
import { UrlScope } from './frontier/url-scope.js';
import type { RunObservations } from './passes/health-review.js';
import { PassManager } from './passes/pass-manager.js';
import { CommitReporter } from './processor/commit-reporter.js';
import type { ProcessorDependencies } from './processor/dependencies.js';
import { processTask } from './processor/process-task.js';
import { stageResult } from './processor/stage-result.js';
import { TaskPool } from './processor/task-pool.js';
import type { RunController } from './run-controller.js';

/** What a spider provides for a run. It outlives the run. */
export interface CrawlDefinition {
  readonly settings: Settings;
  readonly hooks: Hooks;
  readonly log: Logger;
  readonly events: CrawlEvents;
  readonly profiler: Profiler;
  readonly clients: ClientFactory;
  readonly seedList: SeedList;
  readonly replicated: ReplicatedState;
  readonly issues: IssueReporter;
  readonly rules: CrawlInput['rules'];
  addHealthIssue(issue: HealthIssue, isProblem: boolean): void;
  getHostDelay(host: string): number;
  readStats(): Stats;
  readObservations(): RunObservations;
}

export interface RunResources {
  store: Store;
  controller: RunController;
  sinks: ManagedSink[];
  /** Set under `runSpiders`. */
  group?: SpiderGroup;
}

/** Creates the components of one run and injects their dependencies. */
export function wireRun(definition: CrawlDefinition, { store, controller, sinks, group }: RunResources) {
  const { settings, hooks, log, events, profiler, clients, seedList, replicated, getHostDelay } = definition;
  const { clock, leaseMs } = settings;
  const { stopSignal, haltSignal, fail: onError } = controller;
  const onChange = controller.wakeSignal.notify;
  const scheduler = group?.join(store) ?? store;
  const queues = new HostQueues(group?.limiters ?? clients.getPolicies('pace'));
  const workers = new WorkerRegistry(store, leaseMs, clock);
  const { createToken } = workers;
  const values = new SharedValues(store, workers, haltSignal);
  const { readObservations, issues } = definition;
  const stop = controller.stop.bind(controller);
  const hasOutputs = sinks.length > 0;
  const passes = new PassManager({ settings, log, events, store, workers, issues, hasOutputs, readObservations, stop });

  const scope = new UrlScope(clients.getPolicies('filter'), (origin, seedOrigin) =>
    replicated.set('origin', origin, seedOrigin),
  );
  const identity = new UrlIdentity(settings);
  const traps = new TrapGuard({
    settings,
    log,
    store,
    sendProbe: (request, session) => downloader.fetchSubRequest(request, { session, obeyRobots: true, retries: 0 }),
  });
  const linkGraph = new LinkGraph(settings, store);
  const { credentials } = seedList;
  replicated.subscribe('credentials', (key, userInfo) => credentials.restoreEntry(key, userInfo));
  replicated.isShared = store.sharing !== 'process';
  replicated.subscribe('origin', (origin, seedOrigin) => scope.restoreOrigin(origin, seedOrigin));
  replicated.subscribe('stop', (workerId) => workerId === workers.id && controller.stop('stopped'));

  const permits = new Permits({ clock, haltSignal, createToken, onChange });
  const setHostPace = (host: string, pace: HostPace) => void scheduler.setHostPace(host, pace).catch(onError);
  const getJar = (session?: string) => replicated.getJar(session);
  const downloader = new Downloader({
    settings,
    log,
    events,
    clients,
    scope,
    queues,
    permits,
    haltSignal,
    addCredentials: credentials.middleware,
    innermostMiddlewares: passes.middlewares,
    getJar,
    getHostDelay,
    setHostPace,
  });

  const findRobotsRule = (url: URL) => downloader.hostPolicy.findCachedDisallowRule(url);
  const explainer = new SkipExplainer({ settings, log, scope, findRobotsRule });
  const filter = new TaskFilter({
    explainer,
    settings,
    hooks,
    scope,
    identity,
    traps,
    credentials,
    hasCookies: (url, session) => Boolean(getJar(session).header(url)),
    getQueueName: queues.getQueueName,
    isDisallowed: (url) => findRobotsRule(url) !== undefined,
    adoptRequest: (request) => clients.adoptRequest(request),
    isSkipObserved: () => hooks.skip.length + events.listenerCount('taskSkipped') > 0,
  });
  const seeds = new SeedLoader({ seedList, filter, log, stopSignal, onChange, onError });
  const reporter = new CommitReporter({ settings, hooks, log, events, filter, onChange });
  const processor: ProcessorDependencies = {
    settings,
    hooks,
    log,
    events,
    profiler,
    store,
    clients,
    scope,
    identity,
    traps,
    linkGraph,
    credentials,
    filter,
    explainer,
    downloader,
    haltSignal,
  };
  const canStartTasks = () => controller.canStartTasks;
  const tasks = new TaskPool({ settings, permits, canStartTasks, onChange, onError }, (lease, pass) => {
    const processing = processTask(lease, pass, processor);
    return passes.isTrackingChanges ? processing.then((result) => stageResult(passes, lease, result)) : processing;
  });
  const { acceptChanges } = settings;
  const reportIssue = (issue: HealthIssue, isProblem: boolean) =>
    definition.addHealthIssue(issue, isProblem && !acceptChanges);
  const exporter = new ItemExporter(sinks, {
    store,
    events,
    clock,
    log,
    acceptChanges,
    reportIssue,
    profiler,
    workers,
    onChange,
    onError,
  });
  const loop = new CrawlLoop({
    settings,
    controller,
    store,
    scheduler,
    createToken,
    seeds,
    linkGraph,
    permits,
    tasks,
    reporter,
    exporter,
    replicated,
    profiler,
  });
  const { order, hostConcurrency, maxRequests } = settings;
  const config = { order, hostConcurrency, maxRequests, leaseMs, rules: queues.rules };
  return { config, queues, workers, values, passes, scope, permits, seeds, reporter, processor, tasks, exporter, loop };
}
