// Adds to the spider's dist/ what tsc does not emit.
import { cpSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const PACKAGE = 'packages/spider';
const BINDING = 'store/local/lmdb/binding';

cpSync(`${PACKAGE}/src/store/redis/lua`, `${PACKAGE}/dist/store/redis/lua`, { recursive: true });

// The report embeds its script and its style, which run in a browser.
await build({
  entryPoints: ['main.ts', 'style.css'].map((name) => `${PACKAGE}/src/plugins/report/page/${name}`),
  outdir: `${PACKAGE}/dist/plugins/report/page`,
  bundle: true,
  minify: true,
});

// As a dependency, lmdb makes `pnpm add` exit with an error over its install script, which only compiles a fallback.
// Its JavaScript is therefore bundled, and its prebuilt binaries, which have no script, are optional dependencies.
const outputDirectory = `${PACKAGE}/dist/${BINDING}`;
const { metafile } = await build({
  entryPoints: [`${PACKAGE}/src/${BINDING}/index.ts`],
  outfile: `${outputDirectory}/index.js`,
  bundle: true,
  platform: 'node',
  format: 'esm',
  metafile: true,
  // ordered-binary evaluates code that names its own variables, which bundling would rename.
  external: ['msgpackr-extract', 'ordered-binary'],
  banner: { js: "import { createRequire as _require } from 'node:module'; const require = _require(import.meta.url);" },
});
// lmdb derives the name of its binary's package from the package.json beside it.
writeFileSync(`${outputDirectory}/package.json`, '{ "name": "lmdb", "type": "module" }\n');
const bundledPackages = Object.keys(metafile.inputs).flatMap(
  (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
);
const licenses = [...new Set(bundledPackages)].flatMap((directory) => globSync(`${directory}/LICEN[CS]E*`));
writeFileSync(`${outputDirectory}/LICENSES.txt`, licenses.map((path) => readFileSync(path, 'utf8')).join('\n\n'));
