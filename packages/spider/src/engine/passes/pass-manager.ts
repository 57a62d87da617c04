import type { Middleware } from '@spinneret/req';
import type { PageOutput } from '../../model/change.js';
import { SpiderError } from '../../model/errors.js';
import type { CrawlEvents } from '../../model/events.js';
import type { Health, HealthCode } from '../../model/health/health.js';
import { createDuplicateKeyWarning } from '../../model/health/health-policy.js';
import { getReportName, type IssueReport, type IssueReporter } from '../../model/health/issue-reporter.js';
import type { Settings } from '../../model/settings.js';
import type { FinishReason } from '../../model/stats.js';
import type { Logger } from '../../platform/logger.js';
import {
  createHealthWrite,
  createJsonWrite,
  createPassWrite,
  deleteDeliveredItems,
  ISSUES,
  readHealthRecord,
  readPassRecord,
} from '../../store/formats/pass-records.js';
import type { RecordWrite, Store } from '../../store/store.js';
import { type RunObservations, reviewPass } from './health-review.js';
import { resetPass } from './pass-reset.js';
import { Publisher } from './publisher.js';
import { createRevalidation } from './revalidation.js';
import { stageItems, stagePage } from './staging.js';

const NEVER_ABORTED = new AbortController().signal;

/** The problems that a correct site can cause by changing. The others need a change to the rules or the options. */
const ACCEPTABLE_CODES: HealthCode[] = ['FILL_RATE_DROP', 'TYPE_CHANGE', 'ITEM_COUNT_DROP', 'PAGE_UNAVAILABLE'];

const getAdvice = ({ problems }: Health) =>
  problems.every(({ code }) => ACCEPTABLE_CODES.includes(code))
    ? 'Check the problems against the site. If it has really changed in that way, run once with acceptChanges (--accept-changes)'
    : 'Check the rules and options that the problems name against the site';

interface Dependencies {
  settings: Settings;
  log: Logger;
  events: CrawlEvents;
  store: Store;
  workers: {
    listOthers(): Promise<unknown[]>;
    setSeeding(isSeeding: boolean): Promise<void>;
    runExclusively(signal: AbortSignal, work: () => Promise<void>): Promise<void>;
  };
  issues: IssueReporter;
  hasOutputs: boolean;
  readObservations(): RunObservations;
  stop(reason: FinishReason): void;
}

/** Assesses the health of each pass. In the mode `'changes'`, it also begins, stages and publishes the passes. */
export class PassManager {
  readonly isTrackingChanges: boolean;
  /** The innermost middlewares of the run's client. */
  readonly middlewares: Middleware[] = [];
  readonly #dependencies: Dependencies;
  readonly #queuedWrites: RecordWrite[] = [];
  #pass = 0;
  #stagedItemCount = 0;

  constructor(dependencies: Dependencies) {
    const { settings, store } = dependencies;
    this.#dependencies = dependencies;
    this.isTrackingChanges = settings.mode === 'changes';
    if (!this.isTrackingChanges || settings.revalidate === false) return;
    const queueWrites = (records: RecordWrite[]) => void this.#queuedWrites.push(...records);
    this.middlewares.push(createRevalidation({ store, getPass: () => this.#pass, queueWrites }));
  }

  /** Throws if `mode` does not fit the stored crawl. Returns whether a pass has begun. Call it under the start-up lock. */
  async openPass(isStored: boolean): Promise<boolean> {
    const { settings, log, store, workers } = this.#dependencies;
    const record = await readPassRecord(store);
    if (isStored && this.isTrackingChanges !== (record !== undefined)) {
      const conflict = record
        ? "was stored in the mode 'changes', and this run has another mode. Set mode: 'changes' (--mode changes), or give this run"
        : "was stored in another mode, so it cannot run in the mode 'changes'. Give this run";
      throw new SpiderError(
        'STORE',
        `The store's existing crawl ${conflict} its own \`store\` (--store) or \`name\` (--name)`,
      );
    }
    this.#dependencies.issues.setWriter((report) => this.#saveIssueReport(report));
    if (!this.isTrackingChanges) return false;
    if (!record) await store.applyChanges({ records: [createPassWrite({ phase: 'crawling' })] });
    if (record?.phase === 'publishing') await this.#publishPass(record.isComplete === true);
    const hasEnded = record !== undefined && record.phase !== 'crawling';
    const canStartPass = !settings.joinOnly && (await workers.listOthers()).length === 0;
    const isNewPass = record?.phase === 'resetting' || (hasEnded && canStartPass);
    if (isNewPass) {
      await deleteDeliveredItems(store);
      await resetPass(store);
      await workers.setSeeding(true);
      log.info(`Starting a new pass of "${settings.name}"`);
    }
    this.#pass = (await store.readTotals()).pass;
    return isNewPass;
  }

  /** Returns the records to commit instead of the items of `page`. `isVisited` is false if the page has failed. */
  stageOutput(page: PageOutput, isVisited: boolean): RecordWrite[] {
    const { settings, stop } = this.#dependencies;
    this.#stagedItemCount += page.items.length;
    if (this.#stagedItemCount >= (settings.maxItems ?? Infinity)) stop('maxItems');
    const args = [page, this.#pass, settings.itemKey] as const;
    return [...(isVisited ? stagePage(...args) : stageItems(...args).records), ...this.#queuedWrites.splice(0)];
  }

  /** Assesses and publishes the pass, if the run that ended for `reason` has ended it. */
  async closePass(reason: FinishReason): Promise<void> {
    const { store, workers, events } = this.#dependencies;
    this.#dependencies.issues.setWriter(undefined);
    if (reason === 'stopped' || reason === 'error') return;
    if (!this.isTrackingChanges) {
      const { health, record } = await this.#reviewPass(reason === 'finished');
      if (store.sharing !== 'process') await store.applyChanges({ records: [record] });
      return void events.emit('passAssessed', { health });
    }
    await store.applyChanges({ records: this.#queuedWrites.splice(0) });
    await workers.runExclusively(NEVER_ABORTED, () => this.#closeChangesPass(reason));
  }

  async #closeChangesPass(reason: FinishReason): Promise<void> {
    const { store, workers, events, log } = this.#dependencies;
    let record = await readPassRecord(store);
    if (record?.phase === 'crawling') {
      const { pending, started } = await store.readTotals();
      const isComplete = reason === 'finished' && pending === 0;
      const hasPassEnded =
        isComplete || (reason === 'maxRequests' && started === 0) || (await workers.listOthers()).length === 0;
      if (!hasPassEnded) return;
      const { health, record: healthWrite } = await this.#reviewPass(isComplete);
      record = { phase: health.problems.length > 0 ? 'ended' : 'publishing', isComplete };
      await store.applyChanges({ records: [healthWrite, createPassWrite(record)] });
      if (record.phase === 'ended') log.warn(`The pass is unhealthy, so nothing was published. ${getAdvice(health)}`);
    }
    if (record?.phase === 'publishing') await this.#publishPass(record.isComplete === true);
    const health = (await readHealthRecord(store))?.health;
    if (health) events.emit('passAssessed', { health });
  }

  async #saveIssueReport(report: IssueReport): Promise<void> {
    const { store } = this.#dependencies;
    const { pass } = await store.readTotals();
    await store.applyChanges({ records: [createJsonWrite(ISSUES, getReportName(report), { ...report, pass })] });
  }

  #reviewPass(isComplete: boolean) {
    const { store, settings, hasOutputs, readObservations } = this.#dependencies;
    return reviewPass({ store, settings, hasOutputs, isComplete, observations: readObservations() });
  }

  async #publishPass(isComplete: boolean): Promise<void> {
    const { store, events } = this.#dependencies;
    const publisher = new Publisher(store, (await store.readTotals()).pass);
    await publisher.publish(isComplete);
    const records = [createPassWrite({ phase: 'ended', isComplete })];
    const healthRecord = publisher.duplicateKeyCount > 0 && (await readHealthRecord(store));
    if (healthRecord) {
      healthRecord.health.warnings.push(createDuplicateKeyWarning(publisher.duplicateKeyCount, 'another page'));
      records.push(createHealthWrite(healthRecord));
    }
    await store.applyChanges({ records });
    events.emit('changesPublished', { counts: publisher.counts, samples: publisher.samples });
    const { pages, items, failed, pending } = await store.readTotals();
    events.emit('totalsUpdated', { pages, items, failed, pending });
  }
}
