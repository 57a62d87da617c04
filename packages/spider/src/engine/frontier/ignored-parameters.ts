/** Names that only ever hold a session id or a campaign tag. Ambiguous ones, such as `sid`, are left to the trap guard. */
const DEFAULT_NAMES = `jsessionid phpsessid aspsessionid* asp.net_sessionid cfid cftoken cgisessid oscsid zenid sessid
  utm_* mtm_* pk_campaign pk_kwd pk_source pk_medium gclid gclsrc gad_source gad_campaignid dclid gbraid wbraid srsltid
  _ga _gl fbclid igshid msclkid ttclid twclid yclid li_fat_id mc_cid mc_eid mkt_tok _hsenc _hsmi __hstc __hssc __hsfp
  vero_id oly_anon_id oly_enc_id`.split(/\s+/);

/** ASP.NET's cookieless session, which is a path segment. */
const SESSION_SEGMENT = /\/\((?:[A-Z]\([\w-]{20,}\))+\)(?=\/)/;

/** Removes the ignored parameters from a URL without a fragment. */
export type ParameterFilter = (url: string) => string;

/** Creates the filter for the default names and `extraNames`. Case is ignored, and `*` matches any characters. */
export function createParameterFilter(extraNames: string | readonly string[] = []): ParameterFilter {
  const names = DEFAULT_NAMES.concat(extraNames)
    .map((name) => RegExp.escape(name).replaceAll('\\*', '[^=&;/?]*'))
    .join('|');
  const anyParameter = new RegExp(`[?&;](?:${names})(?![^=&;/?])`, 'i');
  const pathParameter = new RegExp(`;(?:${names})=[^;/]*`, 'gi');
  const queryParameter = new RegExp(`^(?:${names})(?:=[^;]*)?(?:;|$)|;(?:${names})=[^;]*`, 'gi');
  return (fullUrl) => {
    const url = fullUrl.includes('/(') ? fullUrl.replace(SESSION_SEGMENT, '') : fullUrl;
    if (!anyParameter.test(url)) return url;
    const [path = '', query = ''] = url.split(/\?(.*)/s);
    const keptParameters = query.split('&').flatMap((parameter) => parameter.replace(queryParameter, '') || []);
    return `${path.replace(pathParameter, '')}?${keptParameters.join('&')}`;
  };
}
