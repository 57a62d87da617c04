import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

test.each([
  ['req-in-applications.md', '## Mocking in tests', 2, 'packages/req'],
  ['testing.md', '## runRoute', 1, 'packages/spider'],
])('the snippets of %s under "%s" pass their own assertions', async (page, heading, count, cwd) => {
  const section = readFileSync(`docs/${page}`, 'utf8').split(heading)[1];
  const snippets = Array.from(section.matchAll(/^```ts\n(.*?)^```/gms), ([, code]) => code);
  expect(snippets).toHaveLength(count);
  for (const code of snippets)
    await promisify(execFile)(process.execPath, ['--input-type=module', '-e', code], { cwd });
});
