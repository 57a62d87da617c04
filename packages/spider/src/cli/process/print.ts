import { escapeControlsInLines } from '../../platform/text.js';

/**
 * Writes to standard output, and waits until that is done, so that no exit cuts it off.
 * On a terminal, control characters are escaped.
 */
export async function printOutput(content: string | Uint8Array): Promise<void> {
  const { stdout } = process;
  const escapedContent = stdout.isTTY
    ? escapeControlsInLines(Buffer.from(content).toString().replace(/\n?$/, '\n'))
    : content;
  await new Promise((resolve) => stdout.write(escapedContent, resolve));
}
