import { extractProduct, structuredData } from '@spinneret/spider';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createJsonLd, createPageResponse, escapeHtml } from './page-response.js';

const extract = (html, url) => extractProduct(createPageResponse(html, { url }));
const readData = (html) => structuredData(createPageResponse(html));
const createProduct = (name, offers) => ({ '@type': 'Product', name, offers });
const repeatHtml = (createHtml) => [1, 2, 3].map(createHtml).join('');
const CARDS = `<ul>${repeatHtml((index) => `<li><a href=/${index}>Yarn ${index}</a><span class=price>$${index}.00</span><button>Add to cart</button></li>`)}</ul>`;
const EXPECTED = {
  name: 'Silk yarn',
  price: 1299.5,
  currency: 'EUR',
  sku: 'S-1',
  brand: 'Loom',
  availability: 'InStock',
  image: 'https://site.test/s.jpg',
};
const MICRODATA = `<div itemscope itemtype=https://schema.org/Product><h1 itemprop=name>Silk yarn</h1><img itemprop=image src=/s.jpg>
  <meta itemprop=sku content=S-1><p itemprop=brand itemscope itemtype=http://schema.org/Brand><b itemprop=name>Loom</b></p>
  <p itemprop=offers itemscope itemtype=https://schema.org/Offer><b itemprop=price>1.299,50 €</b>
  <link itemprop=availability href=https://schema.org/InStock></p></div>`;

describe('extractProduct', () => {
  test.each([
    [
      'JSON-LD',
      createJsonLd({
        '@graph': [
          { '@type': 'Brand', '@id': '#b', name: 'Loom' },
          {
            ...createProduct('Silk yarn', [
              { price: '1299.50', priceCurrency: 'EUR', availability: 'http://schema.org/InStock' },
            ]),
            sku: 'S-1',
            brand: { '@id': '#b' },
            image: [{ url: '/s.jpg' }],
          },
        ],
      }),
    ],
    ['microdata', MICRODATA],
    [
      'OpenGraph',
      Object.entries({
        'og:title': 'Silk yarn',
        'og:image': '/s.jpg',
        'product:price:amount': '1299.5',
        'product:price:currency': 'EUR',
        'product:brand': 'Loom',
        'product:availability': 'in stock',
        'product:retailer_item_id': 'S-1',
      })
        .map(([property, content]) => `<meta property=${property} content="${content}">`)
        .join(''),
    ],
    [
      'the page',
      `<header>Free shipping over 50 €</header><h1>Silk yarn</h1><img alt="Silk yarn" src=/s.jpg><p class=price><del>1.500,00 €</del> <ins>1.299,50 €</ins></p>
       <p>In stock</p><dl><dt>Brand<dd>Loom<dt>SKU:<dd>S-1</dl>${CARDS}`,
    ],
  ])('reads every field from %s', (_, html) => {
    expect(extract(html)).toEqual(EXPECTED);
  });

  test.each([
    ['cents in their own element', '<h1>Yarn</h1><p class=price><span>$</span><span>19</span><sup>99</sup></p>', 19.99],
    ['a former price by its class', '<h1>Yarn</h1><p class=old-price>£30</p><p class=price>£25</p><p>Save £5</p>', 25],
    ['a purchase button and no class', '<h1>Yarn</h1><p>£25.00</p><button>Add to basket</button>', 25],
    [
      'a declared price that the page strikes out',
      `${createJsonLd(createProduct('Yarn', { price: 30 }))}<h1>Yarn</h1><p class=price><s>$30</s></p><p class=price>$25</p>`,
      25,
    ],
    [
      'a range of offers',
      createJsonLd(createProduct('Yarn', { '@type': 'AggregateOffer', lowPrice: 5, highPrice: 9 })),
      5,
    ],
    [
      'a price specification',
      createJsonLd(createProduct('Yarn', { priceSpecification: [{ priceType: 'ListPrice', price: 9 }, { price: 7 }] })),
      7,
    ],
    [
      'other products before it',
      `${createJsonLd([createProduct('Wool', { price: 1 }), createProduct('Yarn', { price: 2 })])}<h1>Yarn</h1>`,
      2,
    ],
    ['a price of zero', createJsonLd(createProduct('Sample', { price: '0.00' })), 0],
  ])('finds the price with %s', (_, html, price) => {
    expect(extract(html)?.price).toBe(price);
  });

  test('reads the variant that the URL selects', () => {
    const hasVariant = [1, 2].map((id) => ({
      ...createProduct(`Yarn ${id}`, { price: id, url: `/p?variant=${id}` }),
      sku: `Y-${id}`,
    }));
    const html = createJsonLd({ '@type': 'ProductGroup', name: 'Yarn', hasVariant });
    expect(extract(html, 'https://site.test/p?variant=2')).toMatchObject({ name: 'Yarn', price: 2, sku: 'Y-2' });
  });

  test.each([
    ['an article', '<h1>Markets</h1><p>Silk rose to $40 a kilogram on Monday.</p>'],
    ['a grid', `<h1>Yarn</h1>${CARDS}`],
    [
      'a table',
      `<h1>Yarn</h1><table>${repeatHtml((index) => `<tr><td>Yarn ${index}<td class=price>$${index}`)}</table>`,
    ],
    [
      'an ItemList',
      createJsonLd({ '@type': 'ItemList', itemListElement: [{ item: createProduct('Wool', { price: 1 }) }] }),
    ],
    [
      'several declared products',
      `<h1>Shop</h1>${createJsonLd(['Wool', 'Silk'].map((name) => createProduct(name, { price: 1 })))}`,
    ],
    ['an empty page', ''],
  ])('returns undefined for %s', (_, html) => {
    expect(extract(html)).toBeUndefined();
  });
});

describe('structuredData', () => {
  test('gives microdata in the shape of JSON-LD', () => {
    expect(readData(MICRODATA).microdata).toEqual([
      {
        '@type': 'Product',
        name: 'Silk yarn',
        image: 'https://site.test/s.jpg',
        sku: 'S-1',
        brand: { '@type': 'Brand', name: 'Loom' },
        offers: { '@type': 'Offer', price: '1.299,50 €', availability: 'https://schema.org/InStock' },
      },
    ]);
  });

  test('reads repeated properties, itemref and __proto__', () => {
    const html = `<p itemscope itemref=r><b itemprop="tag __proto__">a</b><time itemprop=tag datetime=2026>b</time></p>
      <p id=r><b itemprop=constructor>c</b></p>`;
    expect(JSON.stringify(readData(html).microdata)).toBe('[{"tag":["a","2026"],"__proto__":"a","constructor":"c"}]');
  });

  test('microdata round-trips nested items', async () => {
    const { item } = fc.letrec((tie) => ({
      item: fc.dictionary(
        fc.constantFrom('a', 'b', 'toString'),
        fc.oneof({ maxDepth: 4 }, fc.stringMatching(/^[a-z<&"]+$/), tie('item')),
      ),
    }));
    const writeProperties = (entity) =>
      Object.entries(entity)
        .map(([name, value]) =>
          typeof value === 'string'
            ? `<div itemprop=${name}>${escapeHtml(value)}</div>`
            : `<div itemprop=${name} itemscope><div>${writeProperties(value)}</div></div>`,
        )
        .join('');
    const property = fc.property(item, (entity) => {
      expect(JSON.stringify(readData(`<div itemscope>${writeProperties(entity)}</div>`).microdata)).toBe(
        JSON.stringify([entity]),
      );
    });
    await fc.assert(property, { seed: 15 });
  });

  test('findByType searches @graph, nested objects and microdata, and is not part of the data', () => {
    const data = readData(
      createJsonLd({ '@graph': [{ mainEntity: { '@type': ['Thing', 'https://schema.org/Product'], name: 'Wool' } }] }) +
        MICRODATA,
    );
    expect(data.findByType('Product').map(({ name }) => name)).toEqual(['Wool', 'Silk yarn']);
    expect(data.findByType('Recipe')).toEqual([]);
    expect(structuredClone(data).microdata).toHaveLength(1);
  });

  test.each([
    ['a control character', '{"name":"a\u000bb"}', { name: 'a b' }],
    ['escaped quotes around its strings', '{&quot;name&quot;:&quot;a&quot;}', { name: 'a' }],
    [
      'an escaped quote in a string',
      '{"name":"27&quot; loom","url":"/?a&copy=1"}',
      { name: '27" loom', url: '/?a&copy=1' },
    ],
    ['trailing commas', '{"name":["a,]",],\n}', { name: ['a,]'] }],
    ['a missing comma and a comment', '{"@type":"Thing" /* a */ "name":"a"}', { '@type': 'Thing', name: 'a' }],
  ])('reads JSON-LD with %s', (_, json, expected) => {
    const { jsonLd, errors } = readData(`<script type=application/ld+json>${json}</script>`);
    expect([jsonLd, errors]).toEqual([[expected], []]);
  });

  test('reports truncated JSON-LD instead of repairing it', () => {
    const { jsonLd, errors } = readData('<script type=application/ld+json>{"@type":"Offer","price":12</script>');
    expect([jsonLd, errors.length]).toEqual([[], 1]);
  });
});
