// What the readers load on first use. Readers are synchronous, and a literal `require` is the one
// synchronous loader that bundlers follow.

function once<T>(load: () => T): () => T {
  let loaded: T | undefined;
  return () => {
    loaded ??= load();
    return loaded;
  };
}

export = {
  entities: once((): typeof import('entities/decode') => require('entities/decode')),
  jsonPath: once((): typeof import('json-p3') => require('json-p3')),
  xmlParser: once((): typeof import('fast-xml-parser') => require('fast-xml-parser')),
  cheerioSelect: once((): typeof import('cheerio-select') => require('cheerio-select')),
  parse5: once((): typeof import('parse5') => require('parse5')),
  doctype: once((): typeof import('./parser/doctype.js') => require('./parser/doctype.js')),
  serializer: once((): typeof import('./serializer.js') => require('./serializer.js')),
  css: once((): typeof import('./css/query.js') => require('./css/query.js')),
  liveTree: once((): typeof import('./dom/live-tree.js') => require('./dom/live-tree.js')),
  cheerio: once((): typeof import('./dom/cheerio.js') => require('./dom/cheerio.js')),
  localXPath: once((): typeof import('./dom/local-xpath.js') => require('./dom/local-xpath.js')),
  xpath: once((): typeof import('./xpath/query.js') => require('./xpath/query.js')),
};
