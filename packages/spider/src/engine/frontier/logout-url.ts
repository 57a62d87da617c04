const ACTION =
  '(?:(?:user|do|account|customer|member|session)[-_]?)?(?:(?:log|sign)[-_]?(?:out|off)|end[-_]?session|abmelden|' +
  'ausloggen|d(?:e|%C3%A9)connexion|cerrar[-_]?sesion|uitloggen|wyloguj)';

const ANY_ACTION = new RegExp(ACTION, 'i');
const IN_PATH = new RegExp(
  `(?:/|Special(?::|%3A))${ACTION}(?:\\.(?:php|aspx?|ashx|jsp|cfm|cgi|do|action|html?))?(?:[/;]|$)`,
  'i',
);
const COMMAND_NAME = '(?:action|act|a|do|op|cmd|mode|task|func|method|module|page|route|r|view|controller|title)';
const IN_QUERY = new RegExp(
  `[?&;](?:${ACTION}(?:=|&|$)|${COMMAND_NAME}=(?:[^&]*(?:[/.:]|%2F|%3A))?${ACTION}(?:[&;]|$))`,
  'i',
);
/** Below these directories, a page is about logging out. */
const ARTICLE_DIRECTORY =
  /\/(?:wiki|docs?|documentation|help|manual|reference|guides?|blog|posts?|articles?|tags?|topics?|search)\/(?!.*Special)/i;

/** Whether a GET of `url` would probably end the session. */
export function isLogoutUrl({ href, pathname, search }: URL): boolean {
  if (!ANY_ACTION.test(href)) return false;
  return IN_QUERY.test(search) || (IN_PATH.test(pathname) && !ARTICLE_DIRECTORY.test(pathname));
}
