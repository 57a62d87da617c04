import type { HttpResponse } from '@spinneret/req';
import { compareTitles, findTitleHeading, readDocumentTitle, removeSiteName } from '../content/page-title.js';
import { TEXT, VisibleTree } from '../content/visible-tree.js';
import { findLocale } from '../page-language.js';
import type { Product } from '../product.js';
import { readString } from '../structured/entities.js';
import { readPageMetadata } from '../structured/page-metadata.js';
import { readDeclaredProducts } from './declared-product.js';
import { readVisibleFields } from './visible-fields.js';
import { findPriceCandidates, type PriceCandidate } from './visible-price.js';

/** The lowest score of a visible price on a page that is known to offer a product, and on any other page. */
const MIN_PRICE_SCORE = 0;
const MIN_UNCONFIRMED_PRICE_SCORE = 4;
const CLOSE_SCORE_MARGIN = 0.4;
const PRODUCT_URL =
  /\/(?:products?|produ[ck]to?|produit|prodotto|item|itm|dp|ip|p|goods)\/[^/?#]+|[?&](?:products?_?id|sku|item_?id)=/i;
const MAX_NAME_INDEX = 10_000;

/** Returns the text node that is most like `name`, for a page whose product has no heading, or -1. */
function findNameNode(tree: VisibleTree, name: string): number {
  let [bestNode, bestSimilarity] = [-1, 0.6];
  for (let node = 1; node < Math.min(tree.nodeCount, MAX_NAME_INDEX); node++) {
    if (tree.getTag(node) === 'a') node = tree.getEnd(node) - 1;
    else if (tree.getTag(node) === TEXT && tree.getText(node).trim() !== '') {
      const similarity = compareTitles(tree.getText(node), name);
      if (similarity > bestSimilarity) [bestNode, bestSimilarity] = [node, similarity];
    }
  }
  return bestNode;
}

/** Returns the source of the price: structured data, unless the page shows that price as the one before a discount. */
function chooseOffer(
  declared: Partial<Product>[],
  candidates: PriceCandidate[],
  isProductPage: boolean,
  isForSale: boolean,
): Partial<Product> | undefined {
  const [best] = candidates;
  // Several amounts that are equally likely are a price list.
  const closeCandidates = candidates.filter(({ score }) => score > (best?.score ?? 0) - CLOSE_SCORE_MARGIN);
  if (!isProductPage && (best?.score ?? 0) > 2 && new Set(closeCandidates.map(({ amount }) => amount)).size > 2)
    return undefined;
  const visibleOffer = best && { price: best.amount, currency: best.currency };
  const offers = declared.filter(({ price }) => price);
  const offer = offers.find(({ price }) => price === best?.amount) ?? offers[0];
  if (!offer)
    return best && best.score >= (isProductPage || isForSale ? MIN_PRICE_SCORE : MIN_UNCONFIRMED_PRICE_SCORE)
      ? visibleOffer
      : undefined;
  const matches = candidates.filter(({ amount }) => amount === offer.price);
  const isDiscounted =
    best && best.score >= MIN_UNCONFIRMED_PRICE_SCORE && best.amount < (offer.price ?? 0) && matches[0]?.isFormer;
  return isDiscounted ? visibleOffer : { ...offer, currency: offer.currency ?? matches[0]?.currency };
}

/** Returns the result of `extractProduct` for an HTML response. */
export function readProduct(resp: HttpResponse): Product | undefined {
  const page = resp.document();
  const metadata = readPageMetadata(resp);
  const { openGraph } = metadata;
  const locale = findLocale(resp);
  const tree = new VisibleTree(page, 0);
  const heading = findTitleHeading(tree);
  const title =
    heading >= 0
      ? page.getReadableText(tree.getSource(heading))
      : removeSiteName(readString(openGraph.title) ?? readDocumentTitle(page), readString(openGraph.site_name));
  const declared = readDeclaredProducts(metadata, title, resp.url, locale);
  const getDeclared = <Key extends keyof Product>(key: Key) => declared.find((product) => product[key])?.[key];
  const name = getDeclared('name') ?? (title || undefined);
  const anchor = heading >= 0 ? heading : findNameNode(tree, name ?? '');
  const visible = readVisibleFields(tree, anchor, name);

  const candidates = findPriceCandidates(tree, anchor, locale);
  const isProductPage = declared.length > 0 || PRODUCT_URL.test(resp.url);
  let offer = chooseOffer(declared, candidates, isProductPage, visible.isForSale);
  if (!offer && !getDeclared('name')) return undefined;
  offer ??= declared.find(({ price }) => price === 0);
  const image = resp.tryResolveUrl(getDeclared('image') ?? readString(openGraph.image) ?? visible.image);
  return {
    name,
    price: offer?.price,
    currency: getDeclared('currency') ?? offer?.currency,
    sku: getDeclared('sku') ?? visible.sku,
    brand: getDeclared('brand') ?? visible.brand,
    availability: getDeclared('availability') ?? visible.availability,
    image: image?.startsWith('http') ? image : undefined,
  };
}
