// Reads a product from JSON-LD, microdata and OpenGraph.
import { compareTitles } from '../content/page-title.js';
import type { Product } from '../product.js';
import { createResolver, type Entity, getTypes, isEntity, listEntities, readString } from '../structured/entities.js';
import type { PageMetadata } from '../structured/page-metadata.js';
import { parsePrice } from '../values/price.js';

const PRODUCT_TYPE = /(?:^|\/)(?:Product(?:Group|Model)?|IndividualProduct|SomeProducts|Vehicle|Car)$/i;
const OFFERED_TYPE = /^(?:Book|SoftwareApplication|VideoGame|MusicAlbum|Movie|Course)$/;
const OTHER_PRODUCT_KEYS = [
  'itemListElement',
  'isRelatedTo',
  'isSimilarTo',
  'isAccessoryOrSparePartFor',
  'hasVariant',
  'itemReviewed',
];
const AVAILABILITIES =
  'InStock OutOfStock PreOrder PreSale BackOrder SoldOut Discontinued LimitedAvailability InStoreOnly OnlineOnly MadeToOrder Reserved';
const AVAILABILITIES_BY_KEY = new Map([
  ...AVAILABILITIES.split(' ').map((name) => [name.toLowerCase(), name] as const),
  ['oos', 'OutOfStock'],
  ['available', 'InStock'],
]);
const MAX_CANDIDATES = 500;

type Resolve = (value: unknown) => unknown[];

const normalizeAvailability = (value: unknown): string | undefined =>
  AVAILABILITIES_BY_KEY.get(
    readString(value, '@id')
      ?.split(/[/:]/)
      .at(-1)
      ?.replace(/[^a-z]/gi, '')
      .toLowerCase() ?? '',
  );

function readPrice(value: unknown, currencyValue: unknown, locale: string | undefined): Partial<Product> {
  const text = readString(value);
  // schema.org prescribes a decimal point in every locale, but templates also print `1.299` for 1299.
  const isPlain = typeof value === 'number' || /^\d+(?:\.(?:\d{1,2}|\d{4,}|\d\d0))?$/.test(text ?? '');
  const parsed = isPlain ? { amount: Number(text), currency: undefined } : parsePrice(text, { locale });
  const code = readString(currencyValue);
  const currency =
    code && (/^[a-z]{3}$/i.test(code) ? code.toUpperCase() : parsePrice(`1 ${code}`, { locale })?.currency);
  return { price: parsed?.amount, currency: currency ?? parsed?.currency };
}

function readOffer(offer: Entity, resolve: Resolve, locale: string | undefined): Partial<Product> {
  const specification = resolve(offer.priceSpecification)
    .filter(isEntity)
    .find(({ priceType }) => !/List|Strikethrough|MSRP/i.test(readString(priceType) ?? ''));
  const price = [offer.price, offer.lowPrice, specification?.price].find((value) => readString(value));
  return {
    ...readPrice(price, offer.priceCurrency ?? specification?.priceCurrency, locale),
    availability: normalizeAvailability(offer.availability),
    sku: readString(offer.sku),
  };
}

function readEntity(entity: Entity, resolve: Resolve, url: string, locale: string | undefined): Partial<Product> {
  const sellables = [entity, ...resolve(entity.hasVariant).filter(isEntity).slice(0, MAX_CANDIDATES)];
  const offers = sellables.flatMap((sellable) =>
    [...resolve(sellable.offers ?? sellable.Offers), sellable]
      .slice(0, MAX_CANDIDATES)
      .filter(isEntity)
      .flatMap((offer) => [offer, ...resolve(offer.offers).filter(isEntity).slice(0, 1)])
      .map((offer) => {
        const fields = readOffer(offer, resolve, locale);
        // The query of the page's URL selects a variant.
        const isSelected = url.includes('?') && URL.parse(readString(offer.url) ?? '/', url)?.href === url;
        return { ...fields, sku: fields.sku ?? readString(sellable.sku), isSelected };
      }),
  );
  const priced = offers.filter(({ price }) => price);
  const offer =
    priced.find(({ isSelected }) => isSelected) ??
    priced.find(({ availability }) => availability === 'InStock') ??
    priced[0] ??
    offers[0];
  const images = resolve(entity.image ?? sellables[1]?.image);
  return {
    name: readString(entity.name),
    price: offer?.price,
    currency: offer?.currency,
    sku:
      (offer?.isSelected ? offer.sku : undefined) ??
      readString(entity.sku) ??
      offer?.sku ??
      readString(entity.productID),
    brand: [entity.brand, entity.manufacturer]
      .map((brand) => readString(resolve(brand)))
      .find((name) => name && !/^https?:/.test(name)),
    availability: offer?.availability ?? offers.find(({ availability }) => availability)?.availability,
    image: readString(images, 'url') ?? readString(images, 'contentUrl'),
  };
}

/** Returns the entities of `roots` that describe the product of the page with the title `title`. */
function findOwnProducts(entities: Entity[], title: string): Entity[] {
  const others = new Set(
    listEntities(entities.flatMap((entity) => OTHER_PRODUCT_KEYS.flatMap((key) => entity[key])).filter(isEntity)),
  );
  const isProduct = (entity: Entity) =>
    getTypes(entity).some(
      (type) => PRODUCT_TYPE.test(type) || (entity.offers !== undefined && OFFERED_TYPE.test(type)),
    );
  const products = entities.filter((entity) => isProduct(entity) && !others.has(entity)).slice(0, MAX_CANDIDATES);
  const names = products.map((product) => readString(product.name));
  if (new Set(names).size <= 1) return products;
  const similarities = names.map((name) => compareTitles(name ?? '', title));
  const threshold = Math.max(0.7, ...similarities);
  return products.filter((_, index) => (similarities[index] as number) >= threshold);
}

/** Returns what each source of `metadata` says about the page's product, the most reliable source first. */
export function readDeclaredProducts(
  metadata: PageMetadata,
  title: string,
  url: string,
  locale: string | undefined,
): Partial<Product>[] {
  const products = [metadata.jsonLd, metadata.microdata].map(listEntities).flatMap((entities) => {
    const resolve = createResolver(entities);
    return findOwnProducts(entities, title)
      .slice(0, 5)
      .map((entity) => readEntity(entity, resolve, url, locale));
  });
  // Some templates mark up the offer and not the product around it.
  const offers = [...metadata.jsonLd, ...metadata.microdata].filter((entity) => getTypes(entity).includes('Offer'));
  if (products.length > 0 && offers.length === 1)
    products.push(readOffer(offers[0] as Entity, createResolver([]), locale));
  const readProperty = (name: string) => metadata.openGraph[`product:${name}`] ?? metadata.openGraph[name];
  const price = readProperty('sale_price:amount') ?? readProperty('price:amount');
  if (price === undefined && !/(?:^|:)product(?:\.item)?$/i.test(readString(metadata.openGraph.type) ?? ''))
    return products;
  return products.concat({
    ...readPrice(price, readProperty('price:currency'), locale),
    sku: readString(readProperty('retailer_item_id')),
    brand: readString(readProperty('brand')),
    availability: normalizeAvailability(readProperty('availability')),
  });
}
