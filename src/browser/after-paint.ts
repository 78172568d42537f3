/** The time that a slow phone needs to display a frame. */
const PAINT_DELAY_MS = 50;

/** Calls `callback` after the next paint. A hidden tab never paints, so there it only waits for the delay. */
export function runAfterPaint(callback: () => void): void {
  const scheduleCallback = () => setTimeout(callback, PAINT_DELAY_MS);
  if (document.hidden) scheduleCallback();
  else requestAnimationFrame(scheduleCallback);
}
