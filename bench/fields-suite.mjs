// The fields job: read five fields from each page, write the item, and follow every link.
import { join } from 'node:path';
import { crawlee, crawler, sameWork, scrapy, script } from './harness/contenders.mjs';
import { COMMAND } from './harness/paths.mjs';
import { copies, DOCS, labelledPages, shop, wild } from './harness/sites.mjs';
import { CONNECTIONS } from './jobs/connections.mjs';
import { OUTPUT } from './jobs/fields-job.mjs';

const DATASETS = process.env.DATASETS_DIR ?? 'DATASETS_DIR';
const createContender = (name, job, more) => script(name, 'jobs/fields.mjs', { job, ...more });
const FIELD_FLAGS = [
  'title=title',
  'headings[]=h1, h2, h3',
  'summary=body p',
  'paragraphCount=(count(//p))',
  'firstCell=table td',
];

export const css = createContender('css', { style: 'css' });
const variants = [
  createContender('xpath', { style: 'xpath' }),
  createContender('rules', { style: 'rules' }),
  {
    name: 'command',
    command: ({ seeds }) => [
      ...[process.execPath, COMMAND, 'crawl', ...seeds, '-o', OUTPUT],
      ...['--concurrency', CONNECTIONS, '--host-concurrency', CONNECTIONS],
      ...['url=:url', ...FIELD_FLAGS].flatMap((field) => ['--field', field]),
    ],
    // The manuals have broken links.
    exitCodes: [3],
  },
  createContender('disk', { style: 'css' }, { store: 'disk' }),
  createContender('warc', { style: 'css', warc: 'crawl.warc.gz' }),
];
const peers = [crawler, crawlee, scrapy];

function checkItems(run, usual) {
  // A crawler may leave out an item whose page repeats another's bytes.
  return (
    sameWork(run, usual) ?? (run.itemCount >= 0.9 * run.work.pages ? undefined : `wrote only ${run.itemCount} items`)
  );
}

export function createFieldsRows(scale) {
  const createManualRow = (name, title, count, contenders) => ({
    name,
    title: `Fields: ${title}, ${count} copies`,
    needs: [DOCS[name]],
    site: () => copies(DOCS[name], count),
    contenders,
  });
  const scaleCount = (count) => Math.ceil(count * scale);
  return [
    {
      name: 'small',
      title: 'Fields: generated pages of 1.8 KB',
      site: () => shop(20_000 * scale),
      contenders: [css, ...variants, ...peers],
    },
    createManualRow('sqlite', "SQLite's manual", scaleCount(6), [css, ...variants, ...peers]),
    createManualRow('python', "Python's manual", scaleCount(4), [css, ...peers]),
    createManualRow('postgresql', "PostgreSQL's manual", scaleCount(4), [css, ...peers]),
    {
      name: 'web',
      title: 'Fields: news and shop pages',
      needs: [DATASETS],
      site: () =>
        labelledPages(
          ['articles', 'products'].map((name) => join(DATASETS, name)),
          scaleCount(4),
        ),
      contenders: [css, ...peers],
    },
    { name: 'wild', title: "Fields: htmlparser-benchmark's pages", site: wild, contenders: [css, ...peers] },
  ].map((row) => ({ ...row, job: { fields: true }, output: OUTPUT, check: checkItems }));
}
