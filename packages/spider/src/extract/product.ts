import type { HttpResponse } from '@spinneret/req';
import { loadProductReader } from './lazy.cjs';
import { isHtmlPage } from './response-kind.js';

/**
 * The product that a page offers. A field that the page does not state is undefined.
 * @example const product: Product | undefined = extractProduct(resp);
 */
export interface Product {
  name: string | undefined;
  /** The current price, after any discount. */
  price: number | undefined;
  /** An ISO 4217 code, such as `EUR`. */
  currency: string | undefined;
  sku: string | undefined;
  brand: string | undefined;
  /** A schema.org ItemAvailability, such as `InStock`, `OutOfStock` or `PreOrder`. */
  availability: string | undefined;
  /** The absolute URL of the main image. */
  image: string | undefined;
}

/**
 * Returns the product that a page offers, from its structured data, else from its text. Returns undefined for any
 * other page, such as a list of products.
 * @example const price = extractProduct(resp)?.price;
 */
export function extractProduct(resp: HttpResponse): Product | undefined {
  return isHtmlPage(resp) ? loadProductReader().readProduct(resp) : undefined;
}
