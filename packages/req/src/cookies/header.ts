/** The name in a `name=value` pair, or in a Set-Cookie header. */
export const getCookieName = (pair: string): string => (pair.split('=', 1)[0] ?? '').trim();

/** A Cookie header without the cookies of these names. */
export function removeCookies(header: string, names: ReadonlySet<string>): string {
  return header
    .split(/; */)
    .filter((pair) => pair && !names.has(getCookieName(pair)))
    .join('; ');
}

/** Joins two Cookie headers. Where both have a name, `preferred` wins. */
export function mergeCookies(preferred: string, others: string): string {
  if (!preferred || !others) return preferred || others;
  const rest = removeCookies(others, new Set(preferred.split(';').map(getCookieName)));
  return rest ? `${rest}; ${preferred}` : preferred;
}
