import { type Section, typed } from './page.ts';
import { products } from './shop.ts';

const PER_PAGE = 5;
let calls = 0;

/** A JSON API with cursors, which answers every third call with 429. */
export const api: Section = ({ url }) => {
  if (url.pathname !== '/api/products') return undefined;
  if (++calls % 3 === 0) return { status: 429, headers: { 'retry-after': '1' } };
  const start = Number(url.searchParams.get('cursor') ?? 0);
  const next = start + PER_PAGE < products.length ? String(start + PER_PAGE) : null;
  return typed('application/json', JSON.stringify({ data: products.slice(start, start + PER_PAGE), next }));
};
