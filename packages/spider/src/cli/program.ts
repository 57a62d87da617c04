import { Command } from 'commander';
import { COMMANDS } from './command-definitions.js';
import { EXIT, printError } from './process/exit.js';

const VERSION = '0.1.0';

const EXAMPLES = `
Examples:
  spinneret get example.org --css h1
  spinneret crawl example.org --limit 100 -o pages.csv
  spinneret crawl example.org --each article --field title=h2 --field url=a@href
  spinneret init spider.ts example.org && spinneret run spider.ts

Exit codes: 0 done, 1 failed, 2 wrong usage, 3 some pages failed or nothing matched,
4 the items look wrong, 130 interrupted.`;

/** Creates the parser for `args`. To keep start-up short, it has only the command that they name, if they name one. */
export function createProgram(args: string[]): Command {
  const program = new Command('spinneret')
    .description('Fetch pages and crawl sites.')
    .version(VERSION)
    .addHelpText('after', EXAMPLES)
    .configureOutput({
      outputError: (text) =>
        printError(
          text
            .replace(/^error: /, '')
            .trim()
            .replaceAll('\n', ' '),
        ),
    })
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.usage));

  const chosen = COMMANDS.filter(([name]) => name === args[0]);
  for (const [name, defineCommand] of chosen.length > 0 ? chosen : COMMANDS) defineCommand(program.command(name), args);
  return program;
}
