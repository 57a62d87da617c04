import { SpiderError } from '../../model/errors.js';
import type { Settings } from '../../model/settings.js';
import { createDigest } from '../../platform/digest.js';
import { CRAWL, type Store } from '../../store/store.js';

/** A crawl with more seeds than this is not compared by its seeds. */
export const MAX_COMPARED_SEEDS = 1000;

/** What a run was given to crawl. */
export interface CrawlInput {
  /** The seeds that are known before `onStart`, up to one more than `MAX_COMPARED_SEEDS`. */
  seedUrls: string[];
  rules: readonly { fields?: object }[];
}

/** The record `identity`. `seedDigests` is absent once it has exceeded `MAX_COMPARED_SEEDS`. */
interface CrawlIdentity {
  seedDigests?: string[];
  rulesDigest: string;
  fieldNames: string[];
}

interface RunState {
  isOnlyWorker: boolean;
  /** Whether a sink has no checkpoint, so that it would receive all the stored items. */
  hasNewSink: boolean;
}

const serializeRuleValue = (_key: string, value: unknown) => (value instanceof RegExp ? String(value) : value);

function createIdentity({ seedUrls, rules }: CrawlInput): Required<CrawlIdentity> {
  return {
    seedDigests: seedUrls.map(createDigest),
    rulesDigest: createDigest(JSON.stringify(rules, serializeRuleValue)),
    fieldNames: [...new Set(rules.flatMap(({ fields = {} }) => Object.keys(fields)))].sort(),
  };
}

const areDisjoint = (stored: string[] | undefined, current: string[]) =>
  Boolean(stored?.length && current.length) && new Set(stored).isDisjointFrom(new Set(current));

function mergeLists(stored: string[] | undefined, current: string[]): string[] | undefined {
  const merged = stored && [...new Set([...stored, ...current])];
  return merged && merged.length <= MAX_COMPARED_SEEDS ? merged : undefined;
}

/** Describes the stored crawl, if continuing it would output its items as those of the `current` one. */
async function describeConflict(
  store: Store,
  { mode, retryFailed }: Settings,
  stored: CrawlIdentity,
  current: Required<CrawlIdentity>,
  hasNewSink: boolean,
): Promise<string | undefined> {
  const { items, pages, pending } = await store.readTotals();
  if (mode === 'changes' || items + pages + pending === 0) return undefined;
  const hasAllSeeds = current.seedDigests.length <= MAX_COMPARED_SEEDS;
  if (hasAllSeeds && hasNewSink && areDisjoint(stored.seedDigests, current.seedDigests)) return 'with other seeds';
  // A run without seeds only completes or exports the stored crawl.
  if (mode !== 'resume' || current.seedDigests.length === 0) return undefined;
  if (hasNewSink && items > 0 && String(stored.fieldNames) !== String(current.fieldNames))
    return `with other fields (${stored.fieldNames.join(', ') || 'none from rules'})`;
  // Corrected rules apply to pending and retried pages and to new seeds, but to no page of a finished crawl.
  const hasWork = pending > 0 || retryFailed || !new Set(stored.seedDigests).isSupersetOf(new Set(current.seedDigests));
  return !hasWork && stored.rulesDigest !== current.rulesDigest ? 'that finished with other rules' : undefined;
}

/** Throws if the store holds a different crawl from `input`. Otherwise adds `input` to the stored identity. */
export async function checkCrawlIdentity(
  store: Store,
  settings: Settings,
  input: CrawlInput,
  { isOnlyWorker, hasNewSink }: RunState,
): Promise<void> {
  if (settings.joinOnly) return;
  const current = createIdentity(input);
  const storedJson = (await store.readRecord(CRAWL, 'identity'))?.value;
  const stored: CrawlIdentity = storedJson ? JSON.parse(storedJson) : { ...current, seedDigests: [] };
  const isChecked = isOnlyWorker && !settings.acceptChanges && !settings.waitForSeeds;
  const conflict = isChecked && (await describeConflict(store, settings, stored, current, hasNewSink));
  if (conflict) {
    const text = "Use another `store` or `name`, the mode 'fresh' to replace it, or `acceptChanges` to add to it";
    throw new SpiderError('STORE', `The store already holds a crawl "${settings.name}" ${conflict}`, {
      advice: { option: 'store', text },
    });
  }
  const value = JSON.stringify({
    ...(current.seedDigests.length > 0 ? current : stored),
    seedDigests: mergeLists(stored.seedDigests, current.seedDigests),
  } satisfies CrawlIdentity);
  if (value !== storedJson) await store.applyChanges({ records: [{ namespace: CRAWL, name: 'identity', value }] });
}
