const TEMPLATE_ENDINGS = ['liquid', 'njk', 'j2', 'jinja', 'jinja2', 'twig', 'erb', 'ejs', 'php', 'tmpl', 'tpl', 'hbs'];
const COPY_ENDINGS =
  'dist|example|sample|template|default|staging|stage|production|prod|dev|development|live|local|test';

/** Matches robots.txt templates, whose file names another language's extension may have claimed. */
export const TEMPLATE_GLOB = `**/{${[...TEMPLATE_ENDINGS.map((ending) => `*robots*.txt.${ending}`), 'robots.njk', 'robots.liquid', 'robots.ejs', 'robots.text.erb'].join()}}`;

const ROBOTS_NAME = new RegExp(
  String.raw`^(?:(?:.*[-_.])?robots|robots[-_.].*|robot)\.txt(?:\.(?:${TEMPLATE_ENDINGS.join('|')}|${COPY_ENDINGS}))?$|^robots\.(?:njk|liquid|ejs|text\.erb)$`,
  'i',
);

/**
 * True for the usual variants of the name, including mistaken ones. False for `robots.txt.ts`, which is program code,
 * and for unrelated names such as `netterobots.txt`.
 */
export function isRobotsFileName(name: string): boolean {
  return ROBOTS_NAME.test(name) || name === 'customRobots.txt';
}

const PAGE_ENDINGS = [...TEMPLATE_ENDINGS, 'phtml', 'handlebars', 'cshtml', 'vue', 'svelte', 'astro'];

/** Matches the source files of pages. They are recognised by name, because an editor may have no language for them. */
export const PAGE_GLOB = `**/*.{${PAGE_ENDINGS.join()}}`;

/** Whether a file can contain robots meta tags. */
export function isPageSource(name: string, languageId: string): boolean {
  return !isRobotsFileName(name) && (languageId === 'html' || isTemplateName(name));
}

/** Whether the name says that the file is rendered before it is served. */
export function isTemplateName(name: string): boolean {
  return PAGE_ENDINGS.some((ending) => name.toLowerCase().endsWith(`.${ending}`));
}
