// scrapinghub/price-parser: the amount in a price's text.
import { computeMean } from '../metrics.mjs';

export default {
  metric: 'Share of right amounts',
  floor: 0.98,
  contenders: [{ name: 'spinneret', load: async () => (await import('@spinneret/spider')).parsePrice }],
  // The labels name no site.
  getSite: ({ text }) => text,
  evaluate: ({ text, amount }, parsePrice) => Number((parsePrice(text)?.amount ?? null) === amount),
  score: computeMean,
};
