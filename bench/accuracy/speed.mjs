// `npm run bench -- accuracy speed` compares the CPU time of main-content extraction with Readability's.
import { extractArticle, toMarkdown } from '@spinneret/spider';
import { installPeers } from '../harness/programs.mjs';
import { createResponse, readExamples } from './datasets.mjs';

const ROUND_COUNT = 3;

function measureCpuMs(pages, extract) {
  const start = process.cpuUsage();
  for (const { example, body } of pages) extract(example, body);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / pages.length;
}

/** Prints the median CPU time for a page of the `articles` set, from its bytes to the result. */
export async function runSpeed() {
  installPeers();
  const { parseWithReadability } = await import('../peers/main-content.mjs');
  const contenders = Object.entries({
    'Readability on linkedom': (_, body) => parseWithReadability(body.toString())?.textContent,
    extractArticle: (example, body) => extractArticle(createResponse(example, body)),
    toMarkdown: (example, body) => toMarkdown(createResponse(example, body)),
  });
  const pages = readExamples('articles').map((example) => ({ example, body: example.readBody() }));
  // A contender's rounds are consecutive. The first is discarded: it warms up the compiler, and includes the
  // collection of the previous contender's garbage.
  const medians = contenders.map(([, extract]) => {
    const rounds = Array.from({ length: ROUND_COUNT + 1 }, () => measureCpuMs(pages, extract)).slice(1);
    return rounds.sort((a, b) => a - b)[ROUND_COUNT >> 1];
  });
  console.log('| Extractor | CPU ms per page | Speed against Readability |\n| --- | --- | --- |');
  for (const [index, [name]] of contenders.entries()) {
    console.log(`| ${name} | ${medians[index].toFixed(1)} | ${(medians[0] / medians[index]).toFixed(1)}× |`);
  }
}
