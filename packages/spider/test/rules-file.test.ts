import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadRules, loadSpider } from '@spinneret/spider';
import { expect, test } from 'vitest';
import { createTempDirectory, serve } from '../../../test/support/serve.js';

function file(content, name = 'rules.yaml') {
  const path = join(createTempDirectory(), name);
  writeFileSync(path, content);
  return path;
}

test('a file is a whole crawl, and overrides win over its options', async () => {
  const site = await serve({
    '/search': (hit) => (hit.body.includes('page=1') ? '<li><a href="/a">蜘蛛</a><li><a href="/private">B</a>' : ''),
    '/a': '<div id="content">silk</div>',
  });
  const output = join(createTempDirectory(), 'news.csv');
  const path = file(`
output: unused.csv
options: { log: silent }
deny: /private
seeds:
  - url: ${site.url}/search
    form: { q: 中, page: 1 }
    encoding: gbk
rules:
  - name: list
    url: /sea\\w+$
    each: li
    fields: { title: a, url: a@href }
    next: { param: page }
  - name: story
    from: list.url
    fields: { body: '#content' }
`);
  const stats = await loadSpider(path, { output, log: undefined }).wait();
  expect(readFileSync(output, 'utf8')).toBe(`\uFEFFtitle,url,body\nB,${site.url}/private,\n蜘蛛,${site.url}/a,silk\n`);
  expect(site.hits.map((hit) => String(hit.body)).filter(Boolean)).toEqual(['q=%D6%D0&page=1', 'q=%D6%D0&page=2']);
  expect(stats.bySkipReason).toEqual({ scope: 1 });
});

test.each([
  ['a list in YAML', '- name: a\n  fields:\n    t: h1\n'],
  [
    'YAML with comments and old line ends',
    '#rules\r- name: a # the first\r#each: li\r  fields:\r    t: h1\r    #u: h2\r',
  ],
  ['YAML from Windows', '\uFEFF---\r\nrules:\r\n\r\n  - name: a \r\n    fields: {t: h1}'],
  [
    'JSON with a BOM, tabs and a last comma',
    '\uFEFF[\r\n\t{\r\n\t\t"name": "a",\r\n\t\t"fields": {"t": "h1"},\r\n\t}\r\n]',
  ],
])('reads %s', (_, content) => {
  expect(loadRules(file(content))).toEqual([{ name: 'a', fields: { t: 'h1' } }]);
});

test.each([
  ['', /expected a list of rules/],
  ['```yaml\nrules:\n  - name: a\n```\n', /line 1.*remove the lines of ```/],
  ['// news\n{\n\t"rules": []\n}', /line 1.*start a comment with #/],
  ['- name:\u00a0a\n  fields: {t: h1}', /line 1.*no-break spaces/],
  ['- name: a\n  name: b', /unique at line 2/],
  ['- name: a\n  each: ul #news li', /"ul #news li" needs quotes/],
  ['- name: a\n\teach: li', /at line 2, column 2; indent with spaces/],
  ['- url: /', /Rule 1: "name" must be a non-empty string/],
  ['- a', /Rule 1: expected an object, got "a"/],
  ['- { name: a }\n- { name: a }', /Rule "a": name: another rule has it/],
  ['- { name: a, feilds: {} }', /Rule "a": unknown option "feilds"; the options are name, url/],
  ['- name: a\n  fields:\n    body: #content', /Rule "a": fields: "body" .* starts with # needs quotes/],
  ['- { name: a, fields: { t: "a[" } }', /Rule "a": fields.t: .*a\[/],
  ['- { name: a, fields: { t: { xpth: a } } }', /Rule "a": fields.t: unknown option "xpth"/],
  ['- { name: a, fields: { t: { css: a, xpath: //a } } }', /Rule "a": fields.t: expected only one/],
  ['- { name: a, fields: { t: { regex: "(" } } }', /Rule "a": fields.t: regex: Invalid regular expression/],
  ['- { name: a, fields: { t: { between: [x] } } }', /Rule "a": fields.t: "between" must be two markers/],
  ['- { name: a, each: "$[" }', /Rule "a": each: .*JSONPath/],
  ['- { name: a, url: { regex: "(" } }', /Rule "a": url: Invalid regular expression/],
  ['- { name: a, from: b.url }', /Rule "a": from: "b.url" is not rule.field/],
  ['- { name: a, next: { step: 2 } }', /Rule "a": next: expected the `param`/],
  ['- { name: a, onRecord: code }', /Rule "a": "onRecord" must be a function/],
  ['{ rules: [], seeds: [{ url: "http://127.0.0.1/", handler: b }] }', /Seed 1: handler: no rule is named "b"/],
  ['{ rules: [], seed: x }', /seed/],
  ['{ rules: [], concurrency: many }', /concurrency/],
  [Buffer.from('\uFEFF- name: a', 'utf16le'), /utf-8/],
])('refuses %j and says why', (content, message) => {
  const path = file(content);
  expect(() => loadSpider(path)).toThrow(message);
  expect(() => loadSpider(path)).toThrow(path);
});
