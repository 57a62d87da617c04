let last = { origin: '', host: '' };

/**
 * Returns the `origin` and `host` of `url`. The getters of a URL create new strings, which every Map lookup must hash
 * again. Consecutive URLs usually share these, so the last strings are kept.
 */
export function getOriginAndHost(url: URL): { readonly origin: string; readonly host: string } {
  const { href } = url;
  if (href.startsWith(last.origin) && href[last.origin.length] === '/') return last;
  last = { origin: url.origin, host: url.host };
  return last;
}
