import type { SingleBar } from 'cli-progress';

/** Creates an unstarted progress bar with the layout `format`. It renders to standard error and is erased on stop. */
export async function createProgressBar(format: string): Promise<SingleBar> {
  const { SingleBar } = await import('cli-progress');
  return new SingleBar({
    format,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    forceRedraw: true,
    // Without this option, cli-progress disables the terminal's line wrapping and does not restore it after Ctrl+C.
    linewrap: true,
  });
}
