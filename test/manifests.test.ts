import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const [root, req, spider] = ['.', 'packages/req', 'packages/spider'].map((directory) =>
  JSON.parse(readFileSync(`${directory}/package.json`, 'utf8')),
);

it('gives the root package, which is installed from git, all that both packages need', () => {
  expect(root.dependencies).toEqual({ ...req.dependencies, ...spider.dependencies });
  expect(root.dependencies).toMatchObject(req.dependencies);
  expect({ ...root.peerDependencies, '@spinneret/req': `^${req.version}` }).toEqual(spider.peerDependencies);
  expect(root.optionalDependencies).toEqual(spider.optionalDependencies);
  expect(root.peerDependenciesMeta).toEqual(spider.peerDependenciesMeta);
  expect([req.version, spider.version]).toEqual([root.version, root.version]);
});

it('depends on the binaries of exactly the lmdb version that is bundled', () => {
  const lmdb = JSON.parse(readFileSync('packages/spider/node_modules/lmdb/package.json', 'utf8'));
  expect(spider.optionalDependencies).toEqual(lmdb.optionalDependencies);
});
