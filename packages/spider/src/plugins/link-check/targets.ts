import { unescape as decodePercent } from 'node:querystring';
import { redactUrl } from '@spinneret/req';

/** The result for one target of a link audit. Secrets in its URLs are redacted. */
export interface LinkResult {
  /** It has a fragment if the target is an anchor. */
  url: string;
  /** Null if the target was not checked; `error` then gives the reason. */
  ok: boolean | null;
  /** The status after redirects, or null without a response. */
  status: number | null;
  error: string | null;
  redirectChain: { url: string; status: number }[];
  /** Every crawled page that refers to the target, sorted. */
  referrers: string[];
}

export type Outcome = Pick<LinkResult, 'ok' | 'status' | 'error'> & {
  redirectChain: readonly { url: string; status: number }[];
};

/** A URL without a fragment, and what is known about it. */
export interface Target {
  url: string;
  referrers: string[];
  /** The referrers of each fragment. */
  fragments?: Map<string, string[]>;
  queuedAs?: 'page' | 'resource';
  outcome?: Outcome;
  /** Set if the response was an HTML page of the site. */
  anchors?: string[];
}

/** Fragments that need no anchor: the top of the page, a client-side route and a text directive. */
const IMPLICIT_FRAGMENT = /^(?:top)?$|^[/!]/i;

export const createUncheckedOutcome = (reason: string, status: number | null = null): Outcome => ({
  ok: null,
  status,
  error: `not checked: ${reason}`,
  redirectChain: [],
});

/** A page's references are added consecutively, so only the last entry can be a duplicate. */
function addReferrer(referrers: string[], referrer: string): void {
  if (referrers.at(-1) !== referrer) referrers.push(referrer);
}

function createResult(url: string, { ok, status, error, redirectChain }: Outcome, referrers: string[]): LinkResult {
  const chain = redirectChain.map((hop) => ({ url: redactUrl(hop.url), status: hop.status }));
  return { url: redactUrl(url), ok, status, error, redirectChain: chain, referrers: referrers.toSorted() };
}

/** The targets of one audit, by URL. */
export class TargetTable {
  readonly #targets = new Map<string, Target>();

  getTarget(url: string): Target {
    return this.#targets.getOrInsertComputed(url, () => ({ url, referrers: [] }));
  }

  /** Records that the page `referrer`, whose URL is already redacted, refers to `fragment` of `target`. */
  addReference(target: Target, fragment: string, referrer: string): void {
    if (fragment === '' || target.url !== referrer) addReferrer(target.referrers, referrer);
    const name = fragment && (fragment.split(':~:', 1)[0] ?? '');
    if (name === '' || IMPLICIT_FRAGMENT.test(name)) return;
    target.fragments ??= new Map();
    addReferrer(target.fragments.getOrInsert(name, []), referrer);
  }

  /** Yields each target in order of URL, followed by its anchors. */
  *listResults(): Generator<LinkResult> {
    for (const url of [...this.#targets.keys()].sort()) {
      const { referrers, fragments, queuedAs, anchors, outcome: known } = this.getTarget(url);
      const reason = queuedAs ? 'the crawl ended first' : 'only a duplicate page or a crawler trap refers to it';
      const outcome = known ?? createUncheckedOutcome(reason);
      yield createResult(url, outcome, referrers);
      if (!fragments || !anchors) continue;
      const names = new Set(anchors);
      for (const [fragment, fragmentReferrers] of fragments) {
        const name = decodePercent(fragment);
        const isFound = names.has(name) || names.has(fragment);
        const result = isFound ? outcome : { ...outcome, ok: false, error: `the page has no anchor #${name}` };
        yield createResult(`${url}#${fragment}`, result, fragmentReferrers);
      }
    }
  }
}
