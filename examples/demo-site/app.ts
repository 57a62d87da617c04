import { page, type Section, typed } from './page.ts';
import { products } from './shop.ts';

const STOCK = `<ul id="stock"></ul><button id="more">More</button>
<script>
  async function load() {
    const names = await (await fetch('/app/stock.json?from=' + stock.children.length)).json();
    for (const name of names) stock.append(Object.assign(document.createElement('li'), { textContent: name }));
  }
  more.onclick = load;
  load();
</script>`;

const GUIDE = `<meta property="og:title" content="Washing silk"><meta property="og:image" content="/images/1.svg">
<script type="application/ld+json">{ "@type": "Article", "headline": "Washing silk", "author": "The Thread Shop" }</script>
<p>Wash <a href="/products/1">silk thread</a> <em>by hand</em>.</p>
<ol><li>Soak it.<li>Dry it flat.</ol>
<table><tr><th>Fibre<th>Water<tr><td>Silk<td>30 °C</table>`;

/** A stock list that a script builds, and a guide with structured data. */
export const app: Section = ({ url }) => {
  if (url.pathname === '/app/stock') return page('Stock', STOCK);
  if (url.pathname === '/guide') return page('Washing silk', GUIDE);
  if (url.pathname !== '/app/stock.json') return undefined;
  const from = Number(url.searchParams.get('from'));
  return typed('application/json', JSON.stringify(products.slice(from, from + 4).map(({ name }) => name)));
};
