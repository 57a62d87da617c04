import { redactUrl } from '@spinneret/req';
import { readListSize } from '../extract/pagination/more-pages.js';
import type { Context } from '../model/context.js';
import type { Severity } from '../model/health/issue-reporter.js';
import { formatCount } from '../platform/text.js';
import { getParam, type Pager } from './pagination.js';
import { hashJson } from './rows.js';

/** Sites count entries that they do not show, so a total may exceed the rows by this share. */
const TOTAL_TOLERANCE = 0.05;
const OFFSET_NAME = /offset|skip|start|^(?:from|first)/i;

/** What the pages of one list have shown so far. The task of the next page carries it. */
export interface ListProgress {
  /** The first page. */
  url: string;
  pageCount: number;
  rowCount: number;
  /** The total that every page has declared. Absent if it has changed, or if the list was entered after its start. */
  total?: number;
  /** Whether the first request lacks an offset, and `start` is left at 1. */
  hasDefaultOffset?: true;
  /** The row count of the first page, and how many pages before the last one have had another. */
  pageSize: number;
  unevenPageCount: number;
  lastPageSize: number;
  lastRowDigest: string;
  /** Whether a page has repeated rows from the end of the previous one. */
  hasOverlap?: true;
}

function startProgress({ req, resp }: Context, pager: Pager, pageSize: number, total?: number): ListProgress {
  const { param = '', counter } = pager;
  const initialValue = counter && !pager.hasForm ? getParam(req, param) : undefined;
  return {
    url: redactUrl(resp.url),
    pageCount: 0,
    rowCount: 0,
    total: Number(initialValue) > 1 ? undefined : total,
    hasDefaultOffset: (initialValue == null && counter?.start === undefined && OFFSET_NAME.test(param)) || undefined,
    pageSize,
    unevenPageCount: 0,
    lastPageSize: pageSize,
    lastRowDigest: '',
  };
}

/**
 * Returns `previous` with the page of `ctx` added.
 * @param rows The page's rows, without the fields that describe the page.
 */
export function addPageToProgress(
  previous: ListProgress | undefined,
  ctx: Context,
  pager: Pager,
  rows: unknown[],
  rejectedCount: number,
): ListProgress {
  const { total, longestListLength } = readListSize(ctx.resp);
  // `each` may select only some of the entries that the total counts.
  const pageSize = Math.max(rows.length + rejectedCount, longestListLength);
  const progress = previous ?? startProgress(ctx, pager, pageSize, total);
  const digests = rows.map(hashJson);
  const hasOverlap = digests.slice(0, -1).includes(progress.lastRowDigest) && new Set(digests).size === rows.length;
  return {
    ...progress,
    pageCount: progress.pageCount + 1,
    rowCount: progress.rowCount + pageSize,
    total: total === undefined || total === progress.total ? progress.total : undefined,
    unevenPageCount: progress.unevenPageCount + Number(progress.lastPageSize !== progress.pageSize),
    lastPageSize: pageSize,
    lastRowDigest: digests.at(-1) ?? '',
    hasOverlap: progress.hasOverlap || hasOverlap || undefined,
  };
}

/** Whether the declared total exceeds the rows so far by more than its usual error. */
export function hasMissingRows({ total = 0, rowCount, pageSize, hasDefaultOffset }: ListProgress): boolean {
  const missingCount = total - rowCount;
  return missingCount > 0 && (hasDefaultOffset || missingCount >= Math.min(pageSize, total * TOTAL_TOLERANCE));
}

/** Describes how the counter of `pager` has skipped or repeated rows of a list that has ended. */
export function findListFault(progress: ListProgress, pager: Pager): [Severity, string] | undefined {
  const { url, total, rowCount, pageCount, pageSize, unevenPageCount, hasOverlap } = progress;
  const { param = '', counter: { step = 1 } = {} } = pager;
  const isOffset = OFFSET_NAME.test(param);
  const stepAdvice = `Its pages have ${formatCount(pageSize, 'row')}; for an offset, set start: 0 and step: ${pageSize}`;
  if (hasOverlap && pageSize > step && (isOffset || rowCount > (total ?? Infinity) + pageSize))
    return ['problem', `repeated rows of the previous page in ${url}. ${stepAdvice}`];
  if (total !== undefined && total > rowCount) {
    const advice = isOffset || step > 1 ? stepAdvice : 'If its first page is 0, set start: 0';
    const text = `gave ${formatCount(rowCount, 'row')}, but ${url} declares a total of ${total}. ${advice}`;
    return [hasMissingRows(progress) ? 'problem' : 'warning', text];
  }
  if (total !== undefined || step <= pageSize || pageCount < 2 || unevenPageCount > 0 || !isOffset) return undefined;
  // One short page may have had entries removed from it.
  return [pageCount > 2 ? 'problem' : 'warning', `skips rows of ${url} with step ${step}. ${stepAdvice}`];
}
