/** A quote or a list item. */
interface Container {
  /** The prefix of the container's first line. */
  marker: string;
  /** The prefix of its other lines. */
  indent: string;
  /** Whether no blank line precedes it. */
  isTight: boolean;
}

/** Joins blocks with blank lines, and prefixes their lines with the markers of the enclosing containers. */
export class BlockWriter {
  readonly #chunks: string[] = [];
  readonly #containers: Container[] = [];
  /** The number of containers, from the outermost, that already have a line. */
  #startedCount = 0;

  get depth(): number {
    return this.#containers.length;
  }

  get blockCount(): number {
    return this.#chunks.length;
  }

  /** Opens a container. One that receives no block leaves no output. */
  openContainer(container: Container): void {
    this.#containers.push(container);
  }

  closeContainer(): void {
    this.#containers.pop();
    this.#startedCount = Math.min(this.#startedCount, this.depth);
  }

  write(block: string): void {
    let separator = '\n\n';
    let text = block;
    if (this.depth > 0) {
      let startedIndent = '';
      let markers = '';
      let indent = '';
      for (const [index, container] of this.#containers.entries()) {
        indent += container.indent;
        if (index < this.#startedCount) startedIndent = indent;
        else markers += container.marker;
      }
      separator = this.#containers[this.#startedCount]?.isTight ? '\n' : `\n${startedIndent.trimEnd()}\n`;
      const indentLine = (_: string, next: string) => (next ? `\n${indent}${next}` : `\n${indent.trimEnd()}`);
      text = startedIndent + markers + (block.includes('\n') ? block.replace(/\n([^\n]?)/g, indentLine) : block);
      this.#startedCount = this.depth;
    }
    this.#chunks.push(this.#chunks.length > 0 ? separator + text : text);
  }

  finish(): string {
    return this.#chunks.join('');
  }
}
