import type { HttpResponse } from '@spinneret/req';

/** The body classes with which blog software marks a page that lists posts. */
const ARCHIVE_BODY = 'body.archive:is(.date, .category, .tag, .author, .hfeed), body.blog:is(.home, .paged, .hfeed)';

/** Returns whether `resp` declares itself an archive of posts, by date, category, tag or author. */
export const isArchivePage = (resp: HttpResponse): boolean =>
  resp.isHtml && resp.document().select(ARCHIVE_BODY).length > 0;
