import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { createUsageError } from '../../model/errors.js';
import { parseUrlArgument } from '../flags/input.js';
import { printOutput } from '../process/print.js';

/** The package `spinneret`, which holds both libraries, keeps this one in dist/spider. */
const LIBRARY = /\/dist\/spider\/cli\/commands\/[^/]+$/.test(import.meta.url)
  ? 'spinneret/spider'
  : '@spinneret/spider';

const formatScript = (url: string) => `import { createSpider } from '${LIBRARY}';

// Remove the limit once the items look right.
const spider = createSpider({ maxRequests: 20 });

spider.onResp((ctx) => {
  if (!ctx.resp.isHtml) return;
  const $ = ctx.resp.html();
  ctx.addItem({ url: ctx.resp.url, title: ctx.resp.title(), heading: $('h1').first().text().trim() });
  ctx.followLinks();
});

spider.seedTask(${JSON.stringify(url)});

export default spider;
`;

const formatYamlRules = (url: string) => `# Remove the limit once the items look right.
maxRequests: 20
seeds:
  - ${JSON.stringify(url)}
rules:
  - name: page
    url: "*" # Which pages to take, such as /news/**
    # each: article # One item for each match, instead of each page
    fields:
      title: title
      heading: h1
      firstLink: a@href
`;

function formatJsonRules(url: string): string {
  const rule = { name: 'page', url: '*', fields: { title: 'title', heading: 'h1', firstLink: 'a@href' } };
  return `${JSON.stringify({ maxRequests: 20, seeds: [url], rules: [rule] }, null, 2)}\n`;
}

const STARTERS = new Map(
  Object.entries({
    ts: formatScript,
    mts: formatScript,
    js: formatScript,
    mjs: formatScript,
    yaml: formatYamlRules,
    yml: formatYamlRules,
    json: formatJsonRules,
  }),
);

export async function runInitCommand(file = 'spider.ts', url = 'https://example.org/'): Promise<void> {
  if (/^https?:\/\//i.test(file)) return runInitCommand(undefined, file);
  const formatStarter = STARTERS.get(extname(file).slice(1).toLowerCase());
  if (!formatStarter)
    throw createUsageError(`End the name "${file}" in .ts or .js for a spider, or in .yaml or .json for rules`);
  if (existsSync(file)) throw createUsageError(`${file} already exists. Give another name`);
  const content = formatStarter(parseUrlArgument(url));
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content, { flag: 'wx' });
  await printOutput(`Wrote ${file}. Run it with: spinneret run ${file}\n`);
}
