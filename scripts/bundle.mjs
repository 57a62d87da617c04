// Bundles each package's compiled modules, which then load several times faster. The chunks are CommonJS, because
// only there can a module load synchronously on first use. Each chunk is one scope, in which V8 treats the modules'
// constants and functions as immutable: the HTML parser is a fifth faster than with a wrapper around each module.
import { globSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { findPackageJSON } from 'node:module';
import { relative, resolve } from 'node:path';
import { rolldown } from 'rolldown';

/** The bundler splits only at `import()`, so a lazy `require` takes that form while it is bundled. */
const LAZY_REQUIRE = /\brequire\(('\.[^']+')\)/g;
const RENDERED_LAZY_REQUIRE =
  /loadSynchronously\(Promise\.resolve\(\)\.then\(\(\) => (require\("[^"]+"\))\)(?:\.then\(\(n\) => n(\.[\w$]+)\))?\)/g;

/** No exported binding is reassigned, and V8 can inline a constant property into a function of another chunk. */
const EXPORT_GETTER =
  /Object\.defineProperty\(exports, ['"]([\w$]+)['"], \{\s+enumerable: true,\s+get: function\(\) \{\s+return ([\w$]+);\s+\}\s+\}\)/g;

const createModulePlugin = (directory) => ({
  name: 'modules',
  resolveId(path, importer) {
    // commander is an ES module, and starting Node's ES module loader would add a fifth to the command's start-up.
    if (path === 'commander' || !importer?.startsWith(directory)) return undefined;
    if (!path.startsWith('.')) return { id: path, external: true };
    // lmdb's binding finds its binary from its own location.
    if (path.endsWith('/binding/index.js')) return { id: './store/local/lmdb/binding/index.js', external: true };
    // As CommonJS, a `lazy.cjs` would make the bundler wrap the modules around it. Its source is an ES module.
    return resolve(importer, '..', path.replace(/\.cjs$/, '.mts'));
  },
  load(id) {
    if (!id.startsWith(directory)) return undefined;
    const path = relative(directory, id).replaceAll('\\', '/');
    if (path.endsWith('.mts')) {
      const source = readFileSync(resolve(directory, '../src', path.replace(/mts$/, 'cts')), 'utf8');
      return source.replace('export =', 'export default').replace(LAZY_REQUIRE, 'loadSynchronously(import($1))');
    }
    const url = `require('node:url').pathToFileURL(require('node:path').join(__dirname, '${path}')).href`;
    return readFileSync(id, 'utf8').replaceAll('import.meta.url', url);
  },
  renderChunk(code, { fileName }) {
    const rendered = code.replace(RENDERED_LAZY_REQUIRE, '$1$2').replace(EXPORT_GETTER, 'exports.$1 = $2');
    if (rendered.includes('loadSynchronously')) throw new Error(`${fileName} has a lazy require in an unknown form`);
    return rendered;
  },
});

/** A process that starts during a build must not read half a file. */
function writeAtomically(path, text) {
  writeFileSync(`${path}.tmp`, text);
  renameSync(`${path}.tmp`, path);
}

/** npm and pnpm install `dependency` in different directories. */
const readLicense = (dependency, directory) =>
  readFileSync(resolve(findPackageJSON(dependency, `${directory}/index.js`), '../LICENSE'));

async function bundlePackage(name, entries, outputOptions) {
  const directory = resolve(`packages/${name}/dist`);
  const bundle = await rolldown({
    input: Object.fromEntries(Object.entries(entries).map(([entry, path]) => [entry, resolve(directory, path)])),
    platform: 'node',
    plugins: [createModulePlugin(directory)],
  });
  const { output } = await bundle.generate({
    format: 'cjs',
    strict: true,
    comments: false,
    externalLiveBindings: false,
    generatedCode: { symbols: false },
    entryFileNames: '[name].cjs',
    chunkFileNames: 'chunk-[name].cjs',
    postBanner: ({ name: chunk }) =>
      chunk === 'command' ? `/*! commander\n${readLicense('commander', directory)}*/` : '',
    ...outputOptions,
  });
  for (const { fileName, code } of output) writeAtomically(`${directory}/${fileName}`, code);
  for (const fileName of globSync('*.cjs', { cwd: directory })) {
    if (!output.some((chunk) => chunk.fileName === fileName)) rmSync(`${directory}/${fileName}`);
  }
  const names = output.find((chunk) => chunk.name === 'entry').exports;
  writeAtomically(
    `${directory}/entry.js`,
    `import entry from './entry.cjs';\nexport const { ${names.join(', ')} } = entry;\n`,
  );
}

await bundlePackage(
  'req',
  { entry: './index.js' },
  { codeSplitting: { groups: [{ name: 'core', tags: ['$initial'] }] } },
);
await bundlePackage('spider', { entry: './index.js', command: './cli/main.js' });
