// TeamHG-Memex/autopager: the link to the next page.
import { stripFragment } from '@spinneret/req';
import { createResponse } from '../datasets.mjs';
import { computeValueF1 } from '../metrics.mjs';

/** Returns the URLs of the links that are, contain or are inside a match of `selector`. */
function listExpectedUrls(response, selector) {
  const matches = response.html()(selector);
  const links = [...matches.closest('a[href]'), ...matches.find('a[href]')];
  return links.map((link) => stripFragment(response.tryResolveUrl(link.attribs.href) ?? ''));
}

export default {
  metric: 'F1 of next links',
  floor: 0.85,
  contenders: [{ name: 'spinneret', load: async () => (await import('@spinneret/spider')).findNextPage }],
  evaluate(example, findNextPage) {
    const response = createResponse(example);
    const url = findNextPage(response);
    const expectedUrls = example.nextSelector ? listExpectedUrls(response, example.nextSelector) : [];
    return {
      isPredicted: url !== undefined,
      isExpected: expectedUrls.length > 0,
      isCorrect: expectedUrls.includes(url),
    };
  },
  score: computeValueF1,
};
