import { fstatSync } from 'node:fs';
import { createLogUpdate } from 'log-update';

/** How long the reader of a pipe, such as jq, gets to print on the same terminal before the report returns. */
const PIPE_QUIET_MS = 100;

/** The bottom lines of the terminal. Other output of the process erases them first, and so appears above them. */
export interface Screen {
  /** Returns false if drawing is postponed. */
  draw(frame: string): boolean;
  close(): void;
}

export function openScreen(): Screen {
  const { stdout, stderr } = process;
  // Hiding the cursor would install signal handlers.
  const render = createLogUpdate(stderr, { showCursor: true });
  let isOwnWrite = false;
  let currentFrame = '';
  let busyUntil = 0;

  function renderFrame(frame: string): void {
    if (frame === currentFrame) return;
    isOwnWrite = true;
    if (frame) render(frame);
    else render.clear();
    isOwnWrite = false;
    currentFrame = frame;
  }

  const terminalStreams = fstatSync(stdout.fd).isFile() ? [stderr] : [stderr, stdout];
  const restoreFunctions = terminalStreams.map((stream) => {
    const { write } = stream;
    stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      if (isOwnWrite) return Reflect.apply(write, stream, [chunk, ...rest]);
      const frame = currentFrame;
      renderFrame('');
      const result = Reflect.apply(write, stream, [chunk, ...rest]);
      const endsLine = chunk.at(-1) === '\n' || chunk.at(-1) === 10;
      busyUntil = stream.isTTY ? (endsLine ? 0 : Infinity) : performance.now() + PIPE_QUIET_MS;
      if (busyUntil === 0) renderFrame(frame);
      return result;
    };
    return () => Object.assign(stream, { write });
  });

  function close(): void {
    renderFrame('');
    for (const restore of restoreFunctions) restore();
    process.off('exit', close);
  }
  process.on('exit', close);

  return {
    draw(frame) {
      if (performance.now() >= busyUntil) renderFrame(frame);
      return currentFrame !== '';
    },
    close,
  };
}
