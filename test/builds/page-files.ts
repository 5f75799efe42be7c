// What the projects about pages have in common.

export const ROBOTS = 'User-agent: *\nDisallow: /private/\n';

export function words(text) {
  return text.trim().split(/\s+/);
}

/** Files that all hold the same text. */
export function each(paths, text) {
  return Object.fromEntries(words(paths).map((path) => [path, text]));
}

/** A content file with these lines of YAML as its front matter. */
export function front(...lines) {
  return ['---', ...lines, '---', 'Text.', ''].join('\n');
}
