import { loadHtmlParser } from './lazy.cjs';

/** What distinguishes an interstitial page from a page with content. */
export interface PageSummary {
  title: string;
  /** The visible text, with whitespace collapsed. */
  text: string;
  /** Inline scripts, and the `src`, `action`, `id` and `class` attributes as `name=value` lines. */
  code: string;
  linkCount: number;
  /** Each `<meta http-equiv=refresh>`, in source order. */
  refreshes: { content: string; isInNoscript: boolean }[];
}

const INVISIBLE_ELEMENTS = new Set(['script', 'style', 'template', 'title', 'noscript', 'noframes', 'iframe', 'svg']);
const CODE_ATTRIBUTES = ['src', 'action', 'id', 'class'];

/** Summarises `html` by its source nesting. A browser's parser would move elements out of a `noscript` in the head. */
export function summarisePage(html: string): PageSummary {
  const summary: PageSummary = { title: '', text: '', code: '', linkCount: 0, refreshes: [] };
  const invisibleAncestors: string[] = [];
  const parser = new (loadHtmlParser().Parser)({
    onopentag(name, attributes) {
      const { content, 'http-equiv': httpEquiv } = attributes;
      const ancestor = invisibleAncestors.at(-1);
      if (name === 'meta' && content && httpEquiv?.trim().toLowerCase() === 'refresh' && ancestor !== 'template') {
        summary.refreshes.push({ content, isInNoscript: ancestor !== undefined });
      }
      if (name === 'a') summary.linkCount++;
      for (const key of CODE_ATTRIBUTES) if (attributes[key]) summary.code += `\n${key}=${attributes[key]}\n`;
      if (INVISIBLE_ELEMENTS.has(name)) invisibleAncestors.push(name);
    },
    onclosetag(name) {
      if (name === invisibleAncestors.at(-1)) invisibleAncestors.pop();
    },
    ontext(text) {
      const ancestor = invisibleAncestors.at(-1);
      if (ancestor === undefined) summary.text += text;
      else if (ancestor === 'script') summary.code += text;
      else if (ancestor === 'title' && invisibleAncestors.length === 1) summary.title += text;
    },
  });
  parser.end(html);
  return { ...summary, title: summary.title.trim(), text: summary.text.replace(/\s+/g, ' ').trim() };
}
