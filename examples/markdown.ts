// A page's main content as Markdown.
import { req } from '@spinneret/req';
import { toMarkdown } from '@spinneret/spider';
import { startDemoSite } from './demo-site/server.ts';

const site = await startDemoSite();

console.log(toMarkdown(await req.get(`${site}/guide`).do()));
