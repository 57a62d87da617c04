import { compilePatterns } from '@spinneret/req';
import type { Spider } from '../../api/spider.js';
import type { Context } from '../../model/context.js';
import { createUsageError, SpiderError } from '../../model/errors.js';
import type { Rule } from '../../rules/types.js';
import { role } from '../process/roles.js';
import { parseFieldFlags } from './fields.js';
import { readPatterns } from './scope.js';

/** The flags of `crawl` that select items. */
export interface ItemFlags {
  each?: string;
  field?: string[];
  extract?: Rule['extract'];
  only?: string[];
  next?: string;
  capture?: boolean;
}

const PAGE_FIELDS = ['url=:url', 'status=:status', 'title=:title'];

/**
 * Adds the rule that `flags` describe to `spider`.
 * @param hasMarkdown Whether items get their page's Markdown. Each page is then an item, to which `--field` only adds.
 */
export async function addItemRule(spider: Spider, flags: ItemFlags, hasMarkdown: boolean): Promise<void> {
  const { each, extract, next } = flags;
  const defaultFields = each ? (each.startsWith('$') ? [] : ['text=.']) : extract ? [] : PAGE_FIELDS;
  const keepsEveryPage = hasMarkdown && !each && !extract;
  const fields = Object.fromEntries([
    ...(await parseFieldFlags(keepsEveryPage ? PAGE_FIELDS : [])),
    ...(await parseFieldFlags(flags.field ?? defaultFields)),
  ]);
  const only = flags.only && readPatterns(flags.only);
  // With --capture, a JSONPath reads the captured responses, and not the pages that fetched them.
  const readJsonRows = ({ resp }: Context) => (resp.isJson ? resp.jsonPath(each ?? '$') : []);
  const rows = flags.capture && each?.startsWith('$') ? readJsonRows : each;
  // Most sites have pages of other kinds, on which no selector matches.
  const rule = { each: rows, extract, only, next, fields, omitEmpty: !keepsEveryPage };
  try {
    spider.rule({ name: 'page', url: '*', followLinks: next === undefined, ...rule });
  } catch (error) {
    if (!(error instanceof SpiderError)) throw error;
    const [_rule, key = 'each', ...rest] = error.path;
    throw createUsageError(error.reason, { path: [`--${key.replace(/^fields\./, 'field ')}`, ...rest] });
  }
  if (next !== undefined && only) {
    const isItemPage = compilePatterns(only);
    spider.onResp(({ resp, followLinks }) => {
      if (resp.isHtml)
        followLinks({ links: resp.links({ nofollow: false }).filter((url) => isItemPage(new URL(url))) });
    });
  }
  spider.onFinish(({ total, reason, health }) => {
    // In the mode 'changes', `total.items` counts only the published changes.
    const hasItems = total.items > 0 || Object.values(health.fields).some(({ fillRate }) => fillRate > 0);
    if (role?.kind === 'worker' || reason === 'error' || total.pages === 0 || hasItems) return;
    spider.log.warn(
      `Nothing matched ${only ? '--only and ' : ''}the selectors. Try them with "get --css", or add --browser if scripts build the pages`,
    );
  });
}
