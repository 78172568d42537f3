/**
 * Shows the elements in `root` that need JavaScript (`data-script="on"`), and hides the no-JavaScript
 * fallbacks (`data-script="off"`).
 */
export function showScriptControls(root: ParentNode): void {
  for (const element of root.querySelectorAll<HTMLElement>('[data-script]')) {
    element.hidden = element.dataset.script === 'off';
  }
}
