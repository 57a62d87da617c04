import type { HttpResponse } from '@spinneret/req';
import type { Article } from '../article.js';
import { findLanguage, findLocale } from '../page-language.js';
import { createResolver, getTypes, listEntities, readString } from '../structured/entities.js';
import { readPageMetadata } from '../structured/page-metadata.js';
import { parseDate } from '../values/date.js';
import { cleanAuthor, findAuthor, findPublicationDate, listBylineNodes } from './byline.js';
import { PageContent } from './page-content.js';
import { compareTitles, readDocumentTitle, removeSiteName } from './page-title.js';

const ARTICLE_TYPE = /(?:Article|Posting|^Report|^Recipe|^Question)$/;
const AUTHOR_META_NAMES = [
  'author',
  'citation_author',
  'dc.creator',
  'dcterms.creator',
  'parsely-author',
  'sailthru.author',
  'byl',
];
const DATE_META_NAMES = [
  'citation_publication_date',
  'citation_date',
  'dc.date.issued',
  'dcterms.issued',
  'parsely-pub-date',
  'pubdate',
  'publishdate',
  'publish-date',
  'dc.date',
  'dcterms.date',
  'date',
];

function joinAuthors(value: unknown): string | undefined {
  const names = [value].flat().map((author) => cleanAuthor(readString(author)));
  return [...new Set(names.filter(Boolean))].join(', ') || undefined;
}

/** Returns the result of `extractArticle` for an HTML response. */
export function readArticle(resp: HttpResponse): Article {
  const pageContent = new PageContent(resp);
  const { tree, content } = pageContent;
  const metadata = readPageMetadata(resp);
  const { meta, openGraph } = metadata;
  const locale = findLocale(resp);
  const entities = [metadata.jsonLd, metadata.microdata].flatMap(listEntities);
  const heading = pageContent.getHeadingText()?.replace(/\s+/g, ' ');
  const declaredTitle = readString(openGraph.title) ?? readDocumentTitle(tree.page);

  // A page with several articles is a listing or a thread, or has teasers: only one with its title describes it.
  const articles = entities.filter((entity) => getTypes(entity).some((type) => ARTICLE_TYPE.test(type)));
  const headlines = articles.map((entity) => readString(entity.headline) ?? readString(entity.name));
  const isOwnHeadline = (headline: string | undefined) =>
    !headline || compareTitles(headline, heading ?? declaredTitle) > 0.5;
  const index = new Set(headlines).size === 1 ? 0 : headlines.findIndex(isOwnHeadline);
  const article = articles[index];
  const webPage = entities.find((entity) => getTypes(entity).includes('WebPage'));

  const declaredDates = [
    article?.datePublished,
    openGraph['article:published_time'],
    webPage?.datePublished,
    article?.dateCreated,
    ...DATE_META_NAMES.map((name) => meta[name]),
  ];
  const declaredAuthors = [
    createResolver(entities)(article?.author),
    ...AUTHOR_META_NAMES.map((name) => meta[name]),
    openGraph['article:author'],
  ];
  const author = declaredAuthors.values().map(joinAuthors).find(Boolean);
  const readDate = (value: unknown) => (value ? parseDate(readString(value), { locale }) : undefined);
  const publishedAt = declaredDates.values().map(readDate).find(Boolean);
  const bylineNodes = author && publishedAt ? [] : listBylineNodes(tree, content);
  const markdown = pageContent.toMarkdown();
  return {
    title: heading ?? headlines[index] ?? (removeSiteName(declaredTitle, readString(openGraph.site_name)) || undefined),
    author: author ?? findAuthor(tree, bylineNodes),
    publishedAt: publishedAt ?? findPublicationDate(tree, bylineNodes, locale),
    language: findLanguage(resp),
    text: pageContent.toText(),
    markdown: markdown && `${markdown}\n`,
  };
}
