// scrapinghub/product-extraction-benchmark: the price on a product's page.
import { createResponse } from '../datasets.mjs';
import { computeValueF1 } from '../metrics.mjs';

export default {
  metric: 'F1 of prices',
  floor: 0.8,
  contenders: [{ name: 'spinneret', load: async () => (await import('@spinneret/spider')).extractProduct }],
  evaluate(example, extractProduct) {
    const price = extractProduct(createResponse(example))?.price;
    const acceptedPrices = example.price?.map(Number) ?? [];
    return {
      isPredicted: typeof price === 'number',
      isExpected: acceptedPrices.length > 0,
      isCorrect: acceptedPrices.includes(price),
    };
  },
  score: computeValueF1,
};
