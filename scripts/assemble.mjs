// npm can install only a repository's root from git, so the root is a package too: both builds under dist/.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

rmSync('dist', { recursive: true, force: true });
for (const name of ['req', 'spider']) {
  cpSync(`packages/${name}/dist`, `dist/${name}`, {
    recursive: true,
    filter: (path) => !path.endsWith('.tsbuildinfo'),
  });
}

// There the spider reaches req through the root package's own name.
for (const file of readdirSync('dist/spider', { recursive: true })) {
  if (!/\.c?[jt]s$/.test(file)) continue;
  const path = join('dist/spider', file);
  const imports =
    /^((?:import|export|\}) .*from )(['"])@spinneret\/req\2|\b((?:import|require)\()(['"])@spinneret\/req\4/gm;
  writeFileSync(path, readFileSync(path, 'utf8').replace(imports, "$1$3'spinneret/req'"));
}
const command = readFileSync('packages/spider/bin/spinneret.js', 'utf8').replace('../dist/', './');
writeFileSync('dist/spider/spinneret.cjs', command, { mode: 0o755 });
