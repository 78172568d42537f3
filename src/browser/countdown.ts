/** The countdown to the next daily games, computed from the device's clock and time zone. */

/** Updates every countdown on the page once a second, including countdowns that are inserted later. */
export function startCountdown(): void {
  updateCountdowns(document);
  setInterval(updateCountdowns, 1000, document);
}

/**
 * Replaces the server-rendered text of each countdown in `root` with the remaining time. At zero, shows the
 * link to the new game instead.
 */
export function updateCountdowns(root: ParentNode): void {
  for (const countdown of root.querySelectorAll<HTMLElement>('[data-countdown]')) {
    const nextDayStartTime = Number(countdown.dataset.countdown);
    const remainingMs = nextDayStartTime - Date.now();
    const [label, link] = countdown.children as unknown as HTMLElement[];
    const localTime = new Date(nextDayStartTime).toLocaleTimeString([], { timeStyle: 'short' });
    const minutesAndSeconds = new Date(remainingMs).toISOString().slice(13, 19);
    label.textContent = `The next begins in ${Math.floor(remainingMs / 3_600_000)}${minutesAndSeconds}, at ${localTime} your time.`;
    label.hidden = remainingMs <= 0;
    link.hidden = remainingMs > 0;
  }
}
