/** Longer text is an ordinary page, which may mention an outage. */
const MAX_NOTICE_LENGTH = 600;

/** The wording of maintenance and error pages. */
export const OUTAGE_NOTICE =
  /\b(?:(?:down|closed|offline|unavailable) for (?:\w+ )?maintenance|under(?:going)? (?:\w+ )?maintenance|maintenance mode|(?:site|service|page|shop|store) (?:is )?(?:temporarily |currently )?unavailable|try again later|be right back|(?<!check |come )back (?:soon|shortly)|something went wrong|internal server error|database connection|wartungsarbeiten|en maintenance|en mantenimiento)\b/i;
/** Wording that is evidence only in a short text, since it is also a topic of documentation. */
const SHORT_NOTICE =
  /\b(?:scheduled maintenance|temporarily unavailable|bad gateway|too many requests|(?:quota|rate.?limit).?(?:exceeded|reached))/i;

/** Returns the phrase that marks `text`, the whole text of a page with status 200, as a maintenance or error notice. */
export function findOutageNotice(text: string): string | undefined {
  return text.length > MAX_NOTICE_LENGTH ? undefined : (OUTAGE_NOTICE.exec(text) ?? SHORT_NOTICE.exec(text))?.[0];
}
