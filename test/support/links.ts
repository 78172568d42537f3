/** Returns the `href` of the first link in the `main` element of `page` whose text includes `text`. */
export const getLinkHref = (page, text) =>
  page
    .queryAll('main a')
    .find((link) => link.text.includes(text))
    .getAttribute('href');

/** Follows the first link in the `main` element of `page` whose text includes `text`. Returns the target page. */
export const followLink = (page, text) => page.player.get(getLinkHref(page, text));
