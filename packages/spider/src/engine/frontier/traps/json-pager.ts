import type { HttpResponse } from '@spinneret/req';
import type { Task } from '../../../model/task.js';
import type { JsonTrail } from '../../../model/trail.js';
import { createDigest } from '../../../platform/digest.js';
import { tryOrUndefined } from '../../../platform/errors.js';
import type { TrapKind } from './page-inspection.js';
import { isSequenceStep } from './sequence-steps.js';

/** Bodies whose sizes differ by more than this many bytes are not compared. */
const MAX_LENGTH_DIFFERENCE = 64;
/** A pager ends after this many equal pages. Filtered feeds and ranges of ids have long runs without records. */
const MAX_REPEAT_COUNT = { withRecords: 20, withoutRecords: 1000 };
/** The members that describe the request or the position in the pager. */
const ENVELOPE_KEY =
  /page|offset|start|skip|cursor|next|prev|token|after|before|took|elapsed|duration|time|request|trace|^(?:from|to|self|url|href)$/i;
const MESSAGE_KEY = /error|warning|message/i;

/** Returns a signature of `data` without its envelope, and whether it has lists that all hold records. */
export function describeJsonPage(data: unknown): { signature: string; hasRecords: boolean } {
  const listLengths: number[] = [];
  const content = JSON.stringify(data, (key, value) => {
    if (!Array.isArray(value)) return value instanceof Object || !ENVELOPE_KEY.test(key) ? value : undefined;
    if (/^_?links$/.test(key)) return undefined;
    listLengths.push(MESSAGE_KEY.test(key) ? 0 : value.length);
    // As text, the records are exempt from this replacer.
    return JSON.stringify(value);
  });
  const hasRecords = listLengths.length > 0 && !listLengths.includes(0);
  return { signature: createDigest(content).slice(0, 10), hasRecords };
}

/** Whether `to` is `from` with another query, as with a cursor. */
function isQueryStep(from: string, to: string): boolean {
  const queryStart = to.indexOf('?');
  return queryStart !== -1 && from.startsWith(to.slice(0, queryStart + 1));
}

/** The evidence about one JSON response. It is parsed only if the previous page had a similar size. */
export class JsonInspection {
  /** Copies of a JSON response are not tracked. */
  readonly originalSignature = undefined;
  readonly #resp: HttpResponse;
  readonly #task: Task;
  #state: { trail: JsonTrail; trap?: TrapKind } | undefined;

  constructor(resp: HttpResponse, task: Task) {
    this.#resp = resp;
    this.#task = task;
  }

  /** Returns the kind of trap that the new task `link` would enter. Otherwise it may set the trail of `link`. */
  checkLink(link: Task): TrapKind | undefined {
    const { url } = this.#task;
    if (!isQueryStep(url, link.url) && !isSequenceStep(url, link.url)) return undefined;
    this.#state ??= this.#advanceTrail();
    if (this.#state.trap) return this.#state.trap;
    link.trail = { json: this.#state.trail };
    return undefined;
  }

  #advanceTrail(): { trail: JsonTrail; trap?: TrapKind } {
    const previous = this.#task.trail?.json;
    const { length } = this.#resp.body;
    const isSimilar = previous && Math.abs(length - previous.length) <= MAX_LENGTH_DIFFERENCE;
    // The response's own parsed value is shared with the hooks, which may have changed it.
    const page = isSimilar && tryOrUndefined(() => describeJsonPage(JSON.parse(this.#resp.text())));
    if (!page) return { trail: { length } };
    const repeatCount = page.signature === previous.signature ? (previous.repeatCount ?? 0) + 1 : 0;
    const maxRepeatCount = MAX_REPEAT_COUNT[page.hasRecords ? 'withRecords' : 'withoutRecords'];
    const trap = repeatCount < maxRepeatCount ? undefined : page.hasRecords ? 'sequence' : 'pager';
    return { trail: { length, signature: page.signature, repeatCount }, trap };
  }
}
