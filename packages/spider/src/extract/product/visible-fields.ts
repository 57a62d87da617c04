// Reads the fields of a product other than its price from the text near its heading.
import { TEXT, type VisibleTree } from '../content/visible-tree.js';
import { findImageUrl } from '../image-url.js';
import type { Product } from '../product.js';

const PURCHASE_TEXT =
  /^(?:add to (?:shopping )?(?:cart|bag|basket|trolley)|buy(?: it)?(?: now)?$|in den (?:warenkorb|einkaufswagen)|ajouter au panier|a(?:ñadir|gregar) (?:al carrito|a la cesta)|comprar|aggiungi al carrello|adicionar ao carrinho|in winkelwagen|(?:dodaj )?do koszyka|do košíku|sepete ekle|lägg i|(?:добавить )?в корзину|купить|カートに|加入购物车|加入購物車|장바구니)/i;
const PURCHASE_NAME =
  /add[-_]?(?:to|2)?[-_]?(?:cart|bag|basket)|(?:cart|basket)[-_/]add|buy[-_]?(?:now|btn|button)|btn[-_]?buy/i;
const OUT_OF_STOCK_TEXT =
  /^(?:(?:currently |temporarily )?(?:out of stock|unavailable)|sold out|ausverkauft|nicht (?:verfügbar|lieferbar|auf lager)|épuisé|rupture de stock|agotado|esaurito|esgotado|uitverkocht|нет в наличии|在庫切れ)/i;
const IN_STOCK_TEXT =
  /^(?:(?:only )?\d+ (?:left )?)?(?:in stock|auf lager|sofort lieferbar|en stock|disponible|disponibile|op voorraad|в наличии|在庫あり)/i;
const SKU_LABEL =
  /^(?:sku|asin|(?:item|article|product|part) ?(?:no\.?|number|code|#)|art(?:ikel|\.)?[- ]?(?:nr\.?|nummer)|r[ée]f(?:\.|[ée]rence)|артикул)(?:\s*[:#]\s*|\s+(?=\S*\d)|$)/i;
const BRAND_LABEL = /^(?:brand|manufacturer|marke|hersteller|marque|marca|merk|бренд)\s*(?::\s*|$)/i;
const NODES_BEFORE = 100;
const NODES_AFTER = 3000;
const MAX_TEXT_LENGTH = 80;

function findLabelledValue(texts: readonly string[], label: RegExp): string | undefined {
  const index = texts.findIndex((text) => label.test(text));
  if (index < 0) return undefined;
  return texts[index]?.replace(label, '') || texts.slice(index + 1, index + 3).find((text) => text !== ':');
}

function findMainImage(tree: VisibleTree, images: readonly number[], name: string | undefined): string | undefined {
  const getNames = (node: number) =>
    `${tree.getClass(node)} ${tree.getClass(tree.getParent(node))} ${tree.getAttribute(node, 'id')}`;
  const photos = images.filter(
    (node) => !/logo|icon|badge|\.svg/i.test(`${getNames(node)} ${tree.getAttribute(node, 'src')}`),
  );
  const image =
    photos.find((node) => name !== undefined && tree.getAttribute(node, 'alt')?.trim() === name) ??
    photos.find((node) => /product|gallery|main/i.test(getNames(node))) ??
    (photos.length === 1 ? photos[0] : undefined);
  return image === undefined ? undefined : findImageUrl(tree.page, tree.getSource(image));
}

/** Returns the fields near the node `heading`, and whether the page has a purchase button or a stock status there. */
export function readVisibleFields(
  tree: VisibleTree,
  heading: number,
  name: string | undefined,
): Partial<Product> & { isForSale: boolean } {
  const texts: string[] = [];
  const images: number[] = [];
  let hasPurchaseControl = false;
  for (let node = Math.max(1, heading - NODES_BEFORE); node < Math.min(tree.nodeCount, heading + NODES_AFTER); node++) {
    const tag = tree.getTag(node);
    if (tag === 'nav' || tag === 'footer') node = tree.getEnd(node) - 1;
    else if (tag === 'img') images.push(node);
    else if (node > heading && (tag === 'a' || tag === 'button' || tag === 'form')) {
      hasPurchaseControl ||= PURCHASE_NAME.test(
        `${tree.getClass(node)} ${tree.getAttribute(node, 'id')} ${tag === 'form' ? tree.getAttribute(node, 'action') : ''}`,
      );
    } else if (tag === TEXT && node > heading) {
      const text = tree.getText(node).trim();
      if (text !== '' && text.length <= MAX_TEXT_LENGTH) texts.push(text.replace(/^[✓✔•] ?/, ''));
    }
  }
  const status = texts.find(
    (text) => OUT_OF_STOCK_TEXT.test(text) || IN_STOCK_TEXT.test(text) || PURCHASE_TEXT.test(text),
  );
  const hasSubmitButton = () =>
    tree.page
      .select('input[type=submit]')
      .some((node) => PURCHASE_TEXT.test(tree.page.getAttribute(node, 'value') ?? ''));
  const isForSale = status !== undefined || hasPurchaseControl || hasSubmitButton();
  return {
    sku: findLabelledValue(texts, SKU_LABEL)?.match(/^[\w./-]*\d[\w./-]*/)?.[0],
    brand: findLabelledValue(texts, BRAND_LABEL),
    availability: isForSale ? (OUT_OF_STOCK_TEXT.test(status ?? '') ? 'OutOfStock' : 'InStock') : undefined,
    image: findMainImage(tree, images, name),
    isForSale,
  };
}
