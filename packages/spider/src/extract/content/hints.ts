import { createWordSet } from './tags.js';
import type { VisibleTree } from './visible-tree.js';

/** Bit flags for what the tag, role, class and id of an element say about it. */
export const Hint = {
  /** Part of the site's frame, however much text it has. */
  FRAME: 1,
  /** Advertising, sharing and the like, unless it has most of the page's prose. */
  BOILERPLATE: 2,
  /** Boilerplate if it has links or little text. */
  NAVIGATION: 4,
  /** Boilerplate if it is mostly links. */
  SUSPECT: 8,
  /** Readers' comments, which are content only in a discussion. */
  COMMENTS: 16,
  /** A byline, date or caption: it is about the content, and not part of its text. */
  METADATA: 32,
  /** The body of an article. */
  BODY: 64,
  /** The page's main region. */
  MAIN: 128,
  /** Hidden by a style sheet, at least on a wide screen. */
  HIDDEN: 256,
  /** A name that often marks content, such as `content` or `description`. */
  CONTENT: 512,
  /** The caption of an image. */
  CAPTION: 1024,
  /** One of the posts of a thread. */
  POST: 2048,
  /** A table of contents, which is content if it lists other pages. */
  CONTENTS: 4096,
} as const;

const createHintMap = (lists: [hint: number, words: string][]): ReadonlyMap<string, number> =>
  new Map(lists.flatMap(([hint, words]) => Array.from(createWordSet(words), (word) => [word, hint] as const)));

const HINTS_BY_TAG = createHintMap([
  [Hint.FRAME, 'nav dialog search footer'],
  [Hint.BOILERPLATE, 'aside'],
  [Hint.SUSPECT, 'header'],
  [Hint.MAIN, 'main'],
  [Hint.CAPTION, 'figcaption'],
]);
const HINTS_BY_ROLE = createHintMap([
  [Hint.FRAME, 'navigation contentinfo search menu menubar dialog alertdialog toolbar'],
  [Hint.BOILERPLATE, 'banner complementary tooltip'],
  [Hint.MAIN, 'main'],
]);
/** A key is one word of a class or id, or two adjacent words joined. */
const HINTS_BY_WORD = createHintMap([
  [Hint.FRAME, 'consent gdpr cookiebanner cookienotice cookiebar cookielaw cookiebot onetrust sitefooter globalfooter'],
  [
    Hint.BOILERPLATE,
    `navbar navheader navfooter navbox megamenu sidebar breadcrumb breadcrumbs crumbs footer skiplink cookie cookies
    advert advertisement adsense dfp sponsored outbrain taboola sharedaddy related relatedposts recommended
    recommendations recirculation newsletter subscribe signup modal popup pagination pager editsection noprint
    printfooter catlinks nocontent authorbio authorbox aboutauthor authorinfo copyright minicart offcanvas filters facets
    facet siteheader topbar respond commentform messagesignature upsell upsells userextras usertitle userbanner postprofile userstats reactions reactionsbar expandlink lastedit mostread rollover`,
  ],
  [
    Hint.NAVIGATION,
    `nav navigation subnav topnav menu submenu dropdown ad ads advertising share sharing social subscription login
    masthead toolbar drawer backto tooltip trending popular signature filter cta`,
  ],
  [
    Hint.SUSPECT,
    `header widget promo banner tags tag categories links more next prev previous actions tools search side rail latest
    recent bottom follow buttons btn button lang language languages`,
  ],
  [Hint.CONTENTS, 'toc tableof'],
  [Hint.COMMENTS | Hint.POST, 'comment comments commentlist disqus reviews'],
  [
    Hint.BODY,
    `articlebody articlecontent articletext entrycontent postcontent postbody storybody storycontent storytext blogcontent
    markdownbody entrybody posttext newsbody newscontent newstext contentbody`,
  ],
  [Hint.CONTENT, 'content article entry story prose richtext description text body main'],
  [Hint.CONTENT | Hint.POST, 'post'],
  [Hint.POST, 'message reply answer'],
  [Hint.METADATA, 'byline meta metadata postmetadata author dateline timestamp date readingtime'],
  [Hint.CAPTION, 'caption credit credits'],
]);
/** Classes that describe a state, a layout or a post's taxonomy, and not the element's purpose. */
const IGNORED_CLASS =
  /^(?:has|is|with|no|not|sticky|tag|category|product_cat|product_tag|author|format|single|template)-(?!bio|box|info|name|list|links|cloud)|[:[]/;
const HIDING_CLASS =
  /(?:^|\s)(?:hidden|hide|d-none|(?:md|lg|xl):hidden|d-(?:md|lg|xl)-none|hidden-(?:md|lg)(?:-up)?|visible-xs|(?:mobile|sr|print)-only|hide-(?:on-)?desktop|elementor-hidden-desktop|screen-reader-text|visually-?hidden|(?:slick|swiper-slide)-(?:cloned|duplicate))(?:\s|$)/;
const SHOWING_CLASS =
  /(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline|table)|accordion|collaps|faq|answer|tab-?(?:pane|content)/;
const MAX_CELL_NODES = 8;
const NOTE_CLASS = /quote|note|admonition|callout|warning|starlight-aside/;
const CONTAINER_TAGS = createWordSet('div section article aside header footer main ul ol form table td p');

const isLowerCase = (code: number): boolean => code >= 97 && code <= 122;
const isUpperCase = (code: number): boolean => code >= 65 && code <= 90;
/** Words are compared by a case-insensitive hash, because creating their strings would take most of the time. */
const extendHash = (hash: number, code: number): number => (Math.imul(hash, 131) + (code | 32)) & 0x3fffffff;
const hashWord = (word: string): number =>
  [...word].reduce((hash, letter) => extendHash(hash, letter.charCodeAt(0)), 0);
const HINTS_BY_HASH = new Map(Array.from(HINTS_BY_WORD, ([word, hints]) => [hashWord(word), hints]));
/** The words after one of these describe something else, as in `layout-with-sidebar`. */
const QUALIFIER_HASHES = new Set(['with', 'has', 'no'].map(hashWord));

/** Returns the hints of the words in `names`, a space-separated list in kebab, snake or camel case. */
function classifyNames(names: string): number {
  let hints = 0;
  for (let start = 0, index = 0; start < names.length; start = ++index) {
    let [nameHints, wordHash, pairHash, isQualified] = [0, 0, 0, false];
    for (let previous = 0; ; index++) {
      const code = index < names.length ? names.charCodeAt(index) : 0;
      const isLetter = isLowerCase(code) || isUpperCase(code);
      if (wordHash !== 0 && (!isLetter || (isUpperCase(code) && isLowerCase(previous)))) {
        isQualified ||= QUALIFIER_HASHES.has(wordHash);
        if (!isQualified) nameHints |= (HINTS_BY_HASH.get(wordHash) ?? 0) | (HINTS_BY_HASH.get(pairHash) ?? 0);
        pairHash = wordHash;
        wordHash = 0;
      }
      if (code <= 32) break;
      if (isLetter) {
        wordHash = extendHash(wordHash, code);
        pairHash = extendHash(pairHash, code);
      }
      previous = code;
    }
    if (nameHints !== 0 && !IGNORED_CLASS.test(names.slice(start, index))) hints |= nameHints;
  }
  return hints;
}

const classifyClass = (className: string): number =>
  classifyNames(className) | (HIDING_CLASS.test(className) && !SHOWING_CLASS.test(className) ? Hint.HIDDEN : 0);

/** Returns whether the id of `node` was generated from its heading, which may well be "Navigation" or "Cookies". */
function hasGeneratedId(tree: VisibleTree, node: number): boolean {
  const className = tree.getClass(node);
  if (className === '') return tree.getTag(node) === 'section' && tree.getAttribute(node, 'id') !== 'comments';
  return /^(?:section|sect\d)$/.test(className);
}

/** Returns whether `node` is a small row or cell. Its class names a column, such as `date` or `comment`. */
const isDataCell = (tree: VisibleTree, node: number, tag: string): boolean =>
  (tag === 'td' || tag === 'th' || tag === 'tr') && tree.getEnd(node) - node <= MAX_CELL_NODES;

/** Returns the hints of the element `node`. */
export function classifyElement(tree: VisibleTree, node: number, tag: string): number {
  if (tag === 'body' || tag === 'html' || isDataCell(tree, node, tag)) return 0;
  const className = tree.getClass(node);
  let hints = (HINTS_BY_TAG.get(tag) ?? 0) | (className === '' ? 0 : classifyClass(className));
  if (!CONTAINER_TAGS.has(tag)) return hints;
  const id = tree.getAttribute(node, 'id');
  if (id !== undefined && !hasGeneratedId(tree, node)) hints |= id === 'main' ? Hint.MAIN : classifyNames(id);
  const role = tree.getAttribute(node, 'role');
  if (role === 'note' || role === 'doc-footnote' || (tag === 'aside' && NOTE_CLASS.test(className))) return 0;
  // The names of a table describe its style, such as `sticky-header`.
  if (tag === 'table') hints &= ~Hint.SUSPECT;
  if (role !== undefined) hints |= HINTS_BY_ROLE.get(role) ?? 0;
  return tree.getAttribute(node, 'itemprop') === 'articleBody' ? hints | Hint.BODY : hints;
}
