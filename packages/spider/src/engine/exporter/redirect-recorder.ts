import { stripFragment } from '@spinneret/req';
import type { CrawlEventMap } from '../../model/events.js';
import { createJsonWrite, getPageName, REDIRECTS } from '../../store/formats/pass-records.js';
import type { ExporterDependencies } from './sink-writer.js';

/** Stores the redirects of the run's pages, until the returned function is called. */
export function recordRedirects({ store, events, onError }: ExporterDependencies): () => void {
  const saveRedirects = ({ resp }: CrawlEventMap['responseReceived']) => {
    if (resp.redirects.length === 0 || !resp.ok) return;
    const urls = resp.redirectChain.map(({ url }) => stripFragment(url));
    const records = urls.map((url) => createJsonWrite(REDIRECTS, getPageName(url), [url, stripFragment(resp.url)]));
    // The store applies calls in order, so this write precedes the commit of the page.
    store.applyChanges({ records }).catch(onError);
  };
  events.on('responseReceived', saveRedirects);
  return () => void events.off('responseReceived', saveRedirects);
}
