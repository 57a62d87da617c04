import { Application } from './application.js';
import { needs } from './needs.js';
import { freePort } from './redis.js';

const SOURCE_DIRECTORY = '/usr/share/dokuwiki';
const NAMESPACES = ['fibres', 'looms', 'dyes'];
const DATA_DIRECTORIES = 'attic cache index locks log media media_attic media_meta meta tmp'.split(' ');

export const hasDokuWiki = (tests: string) => ['php', SOURCE_DIRECTORY].every((name) => needs(name, tests));

function createPage(index: number, pageCount: number) {
  const getId = (pageIndex: number) => `${NAMESPACES[pageIndex % NAMESPACES.length]}:topic_${pageIndex + 1}`;
  const title = `Topic ${index + 1}`;
  const paragraphs = [
    `This page records what the workshop knows about topic ${index + 1}, including the equipment that it needs and the mistakes that are easy to make.`,
    `Allow ${10 + index} minutes for the preparation, and write down each measurement before moving on to the next step.`,
  ];
  // The start page links only to the first page of each namespace, and each page links to the next in its namespace.
  const nextIndex = index + NAMESPACES.length;
  const source = [
    `====== ${title} ======`,
    paragraphs[0],
    '===== Preparation =====',
    paragraphs[1],
    `^ Step ^ Minutes ^\n| Soak | ${index + 5} |\n| Rinse | 2 |`,
    nextIndex < pageCount ? `Continue with [[:${getId(nextIndex)}]].` : 'Back to [[:start]].',
  ].join('\n\n');
  return { id: getId(index), path: `/doku.php?id=${getId(index)}`, title, paragraphs, source };
}

/**
 * Debian's DokuWiki on loopback, with outbound requests disabled and none of its stock pages. It has a start page
 * and `pageCount` others. The caller must `close` it.
 */
export async function startDokuWiki({ pageCount = 12 } = {}) {
  const application = new Application('dokuwiki');
  const pages = Array.from({ length: pageCount }, (_, index) => createPage(index, pageCount));
  const port = await freePort();
  const links = pages.slice(0, NAMESPACES.length).map(({ id }) => `  * [[:${id}]]\n`);
  await application.initialize(async () => {
    application.writeFiles({
      ...Object.fromEntries(DATA_DIRECTORIES.map((name) => [`data/${name}/.keep`, ''])),
      ...Object.fromEntries(pages.map(({ id, source }) => [`data/pages/${id.replace(':', '/')}.txt`, source])),
      'data/pages/start.txt': `====== Workshop wiki ======\n\n${links.join('')}`,
      'prepend.php': `<?php define('DOKU_CONF', __DIR__ . '/conf/');`,
      'conf/local.php': `<?php
$conf['title'] = 'Workshop wiki';
$conf['savedir'] = '${application.directory}/data';
$conf['updatecheck'] = 0;
$conf['dnslookups'] = 0;
`,
    });
    const settings = [
      `auto_prepend_file=${application.directory}/prepend.php`,
      `session.save_path=${application.directory}/data/tmp`,
      'allow_url_fopen=0',
      'disable_functions=fsockopen,stream_socket_client,mail',
    ].flatMap((setting) => ['-d', setting]);
    await application.startServer('php', [...settings, '-q', '-S', `127.0.0.1:${port}`, '-t', SOURCE_DIRECTORY], port);
  });
  return { url: `http://127.0.0.1:${port}`, pages, close: () => application.close() };
}
