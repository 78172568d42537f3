/**
 * The client script of the print page. If the options have changed, Print first loads the pages that match
 * them.
 */

import { showScriptControls } from '../script-visibility.ts';

/** The URL fragment that makes the page print on load. A fragment survives the redirect to a sheet's URL. */
const AUTO_PRINT_FRAGMENT = '#at-once';

const form = document.getElementById('print') as HTMLFormElement;
const printButton = document.getElementById('print-now') as HTMLButtonElement;

/** Returns whether any field differs from the options with which the displayed pages were rendered. */
const hasChangedOptions = () =>
  [...form.querySelectorAll('option')].some((option) => option.selected !== option.defaultSelected) ||
  [...form.querySelectorAll('input')].some(
    (input) => input.value !== (input.defaultValue || input.value) || input.checked !== input.defaultChecked,
  );

showScriptControls(document);
printButton.formAction = `/sudoku/print${AUTO_PRINT_FRAGMENT}`;
printButton.addEventListener('click', (event) => {
  if (hasChangedOptions()) return;
  event.preventDefault();
  print();
});

if (location.hash === AUTO_PRINT_FRAGMENT) {
  history.replaceState(null, '', location.pathname + location.search);
  addEventListener('load', () => print());
}
