import { type Command, Option } from 'commander';
import {
  addOutputFlags,
  addRequestFlags,
  addScopeFlags,
  addSpiderFlags,
  addStoreFlags,
  collectValues,
  createIntegerParser,
  parseDuration,
} from './flags/definitions.js';
import { addMarkdownFlags } from './flags/markdown.js';

const describeStoredCrawlCommand = (command: Command, description: string) =>
  addStoreFlags(command.description(description).argument('[store]', 'the same as --store')).optionsGroup('Options:');

/** Each command's name, and the function that adds its flags. Its code loads when it runs. */
export const COMMANDS = Object.entries<(command: Command, args: string[]) => void>({
  get(command) {
    const readers = [
      new Option('--css <selector>', "print each match's text, or with 'a@href' an attribute"),
      new Option('--xpath <expression>', 'print each result'),
      new Option('--json-path <query>', 'print each matching value'),
      new Option('--table [selector]', "print a table's rows as JSONL"),
      new Option('--markdown', 'print the main content as Markdown'),
    ];
    command.description('print a page, or parts of it').usage('[options] <url>');
    for (const reader of readers) {
      command.addOption(
        reader.conflicts(readers.filter((other) => other !== reader).map((other) => other.attributeName())),
      );
    }
    addMarkdownFlags(command)
      .argument('[url]')
      .option('-i, --include', 'print the status and the headers first')
      .option('-X, --request <method>', 'the method (default: GET, or POST with -d)')
      .option('-d, --data <data>', 'a body; @file reads a file, @- standard input (repeatable)', collectValues);
    addRequestFlags(command).action(async (url, flags) =>
      (await import('./commands/get.js')).runGetCommand(url, flags),
    );
  },

  crawl(command, args) {
    command
      .description("follow a site's links, and write an item for each page or row")
      .argument('[url...]', 'the seeds')
      .optionsGroup('Items (default: url, status and title):')
      .option('--each <selector>', 'one item for each match, instead of each page')
      .option(
        '--field <name=selector>',
        'such as title=h2, price:price=.cost or tags[]=.tag (repeatable)',
        collectValues,
      )
      .addOption(
        new Option('--extract <kind>', "each page's article or product")
          .choices(['article', 'product'])
          .conflicts('each'),
      )
      .option('--only <pattern>', 'take items only from pages that match (repeatable)', collectValues)
      .option('--next <selector>', 'follow only this link to the next page; "auto" finds it')
      .addOption(new Option('--markdown', "add the field markdown: the page's main content").conflicts('each'));
    addSpiderFlags(addMarkdownFlags(command), args).action(async (urls, flags) =>
      (await import('./commands/crawl.js')).runCrawlCommand(urls, flags),
    );
  },

  check(command, args) {
    command
      .description("find a site's broken links, anchors, images, scripts and styles")
      .argument('[url...]', 'the seeds')
      .option('--json', 'print every target as JSONL, instead of a list of the broken ones')
      .option('-q, --quiet', 'show no progress and no summary');
    addRequestFlags(addOutputFlags(addScopeFlags(command, '5s'), args, 'Output:')).action(async (urls, flags) =>
      (await import('./commands/check.js')).runCheckCommand(urls, flags),
    );
  },

  learn(command) {
    command
      .description("print a rules file for a page's list, or for example values on it")
      .argument('<url>')
      .argument('[name=value...]', "the values of one record, such as 'name=Silk yarn'");
    addRequestFlags(command).action(async (url, examples, flags) =>
      (await import('./commands/learn.js')).runLearnCommand(url, examples, flags),
    );
  },

  repair(command) {
    command
      .description('print a rules file with its broken fields learned again from the last healthy items')
      .argument('<file>');
    addRequestFlags(addStoreFlags(command)).action(async (file, flags) =>
      (await import('./commands/repair/repair.js')).runRepairCommand(file, flags),
    );
  },

  run(command, args) {
    command
      .description('run a spider (.ts, .js) or a rules file (.yaml, .json)')
      .argument('<file>')
      .argument('[url...]', 'more seeds');
    addSpiderFlags(command, args).action(async (file, urls, flags) =>
      (await import('./commands/run.js')).runFileCommand(file, urls, flags),
    );
  },

  test(command) {
    command
      .description("replay a spider's recorded pages offline, and show how its items differ")
      .argument('<file>')
      .argument('[url...]', 'more seeds, for --record')
      .option('--record', 'crawl a few pages of each route, and save them with their items')
      .addOption(new Option('--update', 'accept the differences, without crawling').conflicts('record'))
      .option('--accept-changes', 'save a recording whatever its problems')
      .option('--fixtures <directory>', 'where the pages are saved (default: FILE.fixtures)')
      .option('--ignore <field>', 'do not compare this field, such as a timestamp (repeatable)', collectValues)
      .option('--pages <n>', 'pages to record for each route (default: 3)', createIntegerParser(1))
      .option('--limit <n>', 'tasks to try while recording (default: 200)', createIntegerParser(1));
    addRequestFlags(command).action(async (file, urls, flags) =>
      (await import('./commands/fixture-test/test.js')).runTestCommand(file, urls, flags),
    );
  },

  status(command) {
    describeStoredCrawlCommand(command, 'show how far a stored crawl has come, and its workers')
      .option('--json', 'print JSON')
      .action(async (store, flags) => (await import('./commands/stored-crawl.js')).runStatusCommand(store, flags));
  },

  stop(command) {
    describeStoredCrawlCommand(command, "stop a stored crawl's workers cleanly, on any machine")
      .option('--timeout <time>', 'how long to wait for them (default: 60s)', parseDuration)
      .option('--force', "kill this machine's workers at once")
      .action(async (store, flags) => (await import('./commands/stored-crawl.js')).runStopCommand(store, flags));
  },

  failures(command) {
    describeStoredCrawlCommand(command, "list a stored crawl's failed pages")
      .option('--json', 'print JSONL')
      .action(async (store, flags) => (await import('./commands/stored-crawl.js')).runFailuresCommand(store, flags));
  },

  export(command, args) {
    addOutputFlags(describeStoredCrawlCommand(command, "write a stored crawl's items"), args).action(
      async (store, flags) => (await import('./commands/stored-crawl.js')).runExportCommand(store, flags),
    );
  },

  why(command) {
    command
      .description('show what became of a URL in a stored crawl, and the path from its seed')
      .argument('<url>')
      .option('--json', 'print JSON');
    addStoreFlags(command).action(async (url, flags) => (await import('./commands/why.js')).runWhyCommand(url, flags));
  },

  shell(command) {
    command.description('try selectors on a page, in a REPL').argument('<url>');
    addRequestFlags(command).action(async (url, flags) =>
      (await import('./commands/shell.js')).runShellCommand(url, flags),
    );
  },

  init(command) {
    command
      .description('write a starter spider or rules file')
      .argument('[file]', 'a .ts, .js, .yaml or .json file (default: spider.ts)')
      .argument('[url]', 'its seed (default: https://example.org/)')
      .action(async (file, url) => (await import('./commands/init.js')).runInitCommand(file, url));
  },
});
