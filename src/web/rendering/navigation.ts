/** The navigation bar. Add a new page to the More menu, so that the bar still fits in one row on a phone. */

import type { Link } from './controls.ts';

/** The navigation links of one game. The section's `href` is a prefix of every link's `href`. */
interface Section extends Link {
  /** The links in the navigation bar. */
  tabs: Link[];
  /** The links in the More menu. */
  menuLinks: Link[];
}

const SECTIONS: Section[] = [
  {
    href: '/sudoku',
    label: 'Sudoku',
    tabs: [
      { href: '/sudoku', label: 'Play' },
      { href: '/sudoku/daily', label: 'Daily' },
      { href: '/sudoku/lessons', label: 'Learn' },
    ],
    menuLinks: [
      { href: '/sudoku/pattern', label: 'Pattern' },
      { href: '/sudoku/import', label: 'Import' },
      { href: '/sudoku/print', label: 'Print' },
    ],
  },
  {
    href: '/bulls',
    label: 'Bulls and Cows',
    tabs: [
      { href: '/bulls', label: 'Play' },
      { href: '/bulls/daily', label: 'Daily' },
    ],
    menuLinks: [{ href: '/bulls/computer', label: 'The computer guesses' }],
  },
];

/** The links that the More menu has on every page. */
const GLOBAL_LINKS: Link[] = [
  { href: '/games', label: 'Your games' },
  { href: '/challenges/new', label: 'Challenges' },
  { href: '/devices', label: 'Your key' },
];

interface NavigationLink extends Link {
  isCurrent: boolean;
}

/** The view model of `views/rendering/masthead.ejs`. */
export interface NavigationView {
  sections: NavigationLink[];
  tabs: NavigationLink[];
  /** The More menu's groups: the current game's other pages, `GLOBAL_LINKS`, and the other game. */
  menuGroups: NavigationLink[][];
}

/** Builds the navigation in which the link to `navigationPath`, and its section, are marked as current. */
export function buildNavigationView(navigationPath: string): NavigationView {
  const currentSection = SECTIONS.find(({ href }) => navigationPath.startsWith(href));
  const buildLinks = (targets: Link[], currentPath = navigationPath) =>
    targets.map(({ href, label }) => ({ href, label, isCurrent: href === currentPath }));
  const groups = currentSection
    ? [currentSection.menuLinks, GLOBAL_LINKS, SECTIONS.filter((candidate) => candidate !== currentSection)]
    : [GLOBAL_LINKS];
  return {
    sections: buildLinks(SECTIONS, currentSection?.href),
    tabs: buildLinks(currentSection?.tabs ?? []),
    menuGroups: groups.map((group) => buildLinks(group)),
  };
}
