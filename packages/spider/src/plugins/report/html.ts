import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { ReportUpdate } from './report-data.js';

const readAsset = (name: string) => readFileSync(new URL(`page/${name}`, import.meta.url), 'utf8');
const formatHashSource = (text: string) => `'sha256-${hash('sha256', text, 'base64')}'`;

/** Returns the whole page. It may run only its own script and style, and connect to its origin only if `isLive`. */
export function renderPage(update: ReportUpdate, isLive: boolean): string {
  const [script, style] = [readAsset('main.js'), readAsset('style.css')];
  const policy = [
    "default-src 'none'",
    `script-src ${formatHashSource(script)}`,
    `style-src ${formatHashSource(style)}`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
    ...(isLive ? ["connect-src 'self'"] : []),
  ];
  // Scraped text enters the page only as JSON without `<`, which cannot end its element.
  const json = JSON.stringify(update).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>Crawl report</title>
<link rel="icon" href="data:,">
<style>${style}</style>
<body${isLive ? ' data-live' : ''}>
<noscript>This report needs JavaScript.</noscript>
<script type="application/json" id="report-data">${json}</script>
<script>${script}</script>
`;
}
