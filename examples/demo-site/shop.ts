import { page, type Section, typed } from './page.ts';

const PER_PAGE = 4;

export const products = ['Silk', 'Wool', 'Linen', 'Cotton']
  .flatMap((fibre) => ['thread', 'yarn', 'cord'].map((kind) => `${fibre} ${kind}`))
  .map((name, index) => ({ id: index + 1, name, price: (2.5 + index * 0.75).toFixed(2) }));

const list = (shown: typeof products) =>
  `<ul>${shown.map(({ id, name }) => `<li class="product"><a href="/products/${id}">${name}</a></li>`).join('\n')}</ul>`;

function catalogue(number: number) {
  const next = number * PER_PAGE < products.length ? `<a rel="next" href="?page=${number + 1}">Next</a>` : '';
  return page('Products', list(products.slice((number - 1) * PER_PAGE, number * PER_PAGE)) + next);
}

function search(query: string | null) {
  const found = query ? products.filter(({ name }) => name.toLowerCase().includes(query.toLowerCase())) : [];
  return page('Search', `<form><input name="q"><button>Search</button></form>${list(found)}`);
}

export const shop: Section = ({ url }) => {
  const [, kind, id] = /^\/(products|images)\/(\d+)(?:\.svg)?$/.exec(url.pathname) ?? [];
  const product = products[Number(id) - 1];
  if (product && kind === 'images') {
    const circle = `<circle cx="20" cy="20" r="18" fill="hsl(${product.id * 30} 60% 60%)"/>`;
    return typed('image/svg+xml', `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">${circle}</svg>`);
  }
  if (product) return page(product.name, `<img src="/images/${id}.svg" alt=""><p class="price">${product.price}</p>`);

  switch (url.pathname) {
    case '/':
      return page('The Thread Shop', '<p>Thread, yarn and cord. <a href="/search">Search the range</a>.</p>');
    case '/about':
      return page(
        'About',
        `<p>See <a href="/history">our history</a>, the <a href="/staff/rota">staff rota</a>
        or <a href="https://example.org/">our supplier</a>.</p>`,
      );
    case '/products':
      return catalogue(Number(url.searchParams.get('page') ?? 1));
    case '/search':
      return search(url.searchParams.get('q'));
    case '/prices': {
      const rows = products.map(({ id, name, price }) => `<tr><td><a href="/products/${id}">${name}</a><td>${price}`);
      return page('Prices', `<table id="prices"><tr><th>Product<th>Price${rows.join('\n')}</table>`);
    }
    case '/robots.txt':
      return typed('text/plain', `User-agent: *\nDisallow: /staff/\n\nSitemap: ${url.origin}/sitemap.xml\n`);
    case '/sitemap.xml': {
      const entries = products.map(({ id }) => `<url><loc>${url.origin}/products/${id}</loc></url>`).join('');
      return typed(
        'application/xml',
        `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries}</urlset>`,
      );
    }
    default:
      return undefined;
  }
};
