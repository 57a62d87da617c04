// A one-off fetch, with req alone.
import { req } from '@spinneret/req';
import { startDemoSite } from './demo-site/server.ts';

const site = await startDemoSite();

const resp = await req.get(`${site}/search`).addParam('q', 'silk').do();
console.log(resp.status, resp.title(), resp.xpath('//li/a'));

// This page is in GBK and does not say so.
const story = await req.get(`${site}/news/1.html`).do();
console.log(story.encoding, story.html()('#content').text());
