/** A product page of about 1.8 KB. `related` lists the paths that it links to, besides the home page. */
export function page(number, related) {
  const item = (path, index) =>
    `<li class="item"><a href="${path}" title="Related ${index}">Silk &amp; thread</a></li>`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Product ${number} – The Web Shop</title>
<link rel="stylesheet" href="/static/site.css">
<script>window.product = { id: ${number}, inStock: ${number % 7 > 0} };</script>
</head>
<body class="product">
<header><nav aria-label="Main"><a href="/index.html" class="logo">The Web Shop</a></nav></header>
<main id="content">
<h1>Product ${number}</h1>
<img src="/images/${number}.jpg" alt="Product ${number}" width="320" height="240">
<p class="summary">Spun from <em>fine</em> thread, strong for its weight, and sold by the metre. It keeps its
shape when wet &mdash; and costs <span class="price">€${(number % 90) + 9}.50</span> with delivery.</p>
<table class="facts"><tr><th>Length</th><td>${number % 50} m</td></tr><tr><th>Colour</th><td>Pearl</td></tr></table>
<!-- related products -->
<ul class="related">
${related.map(item).join('\n')}
</ul>
</main>
<footer><p>Prices include tax.<br>Orders leave within two days.</p></footer>
</body>
</html>
`;
}
