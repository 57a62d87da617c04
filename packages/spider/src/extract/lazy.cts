// `require` loads synchronously on first use, and bundlers follow it.
export const loadPageContent = (): typeof import('./content/page-content.js') => require('./content/page-content.js');
export const loadArticleReader = (): typeof import('./content/article-reader.js') =>
  require('./content/article-reader.js');
export const loadPageMetadata = (): typeof import('./structured/page-metadata.js') =>
  require('./structured/page-metadata.js');
export const loadProductReader = (): typeof import('./product/product-reader.js') =>
  require('./product/product-reader.js');
export const loadScriptReader = (): typeof import('./scripts/script-reader.js') =>
  require('./scripts/script-reader.js');
