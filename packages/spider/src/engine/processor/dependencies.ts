import type { CrawlEvents } from '../../model/events.js';
import type { Hooks } from '../../model/hooks.js';
import type { Settings } from '../../model/settings.js';
import type { Logger } from '../../platform/logger.js';
import type { Profiler } from '../../platform/profiler.js';
import type { RecordStore, Store } from '../../store/store.js';
import type { ClientFactory } from '../downloader/client-factory.js';
import type { Downloader } from '../downloader/downloader.js';
import type { LinkGraph } from '../frontier/link-graph.js';
import type { SeedCredentials } from '../frontier/seed-credentials.js';
import type { SkipExplainer } from '../frontier/skip-explainer.js';
import type { TaskFilter } from '../frontier/task-filter.js';
import type { TrapGuard } from '../frontier/traps/trap-guard.js';
import type { UrlIdentity } from '../frontier/url-identity.js';
import type { UrlScope } from '../frontier/url-scope.js';

/** What processing a task needs from its run. */
export interface ProcessorDependencies {
  settings: Settings;
  hooks: Hooks;
  log: Logger;
  events: CrawlEvents;
  profiler: Profiler;
  store: RecordStore & Pick<Store, 'claimKey'>;
  clients: ClientFactory;
  scope: UrlScope;
  traps: TrapGuard;
  linkGraph: LinkGraph;
  identity: UrlIdentity;
  credentials: SeedCredentials;
  filter: TaskFilter;
  explainer: SkipExplainer;
  downloader: Downloader;
  haltSignal: AbortSignal;
}
