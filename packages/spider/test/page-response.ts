import { HttpResponse, req } from '@spinneret/req';

/** Returns a response with `body`, as if `url` had sent it. */
export const createPageResponse = (
  body,
  { type = 'text/html; charset=utf-8', url = 'https://site.test/docs/page' } = {},
) => new HttpResponse({ request: req.get(url), status: 200, headers: { 'content-type': type }, body });

export const createJsonLd = (value) => `<script type="application/ld+json">${JSON.stringify(value)}</script>`;

export const escapeHtml = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
