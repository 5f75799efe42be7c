import { printable } from '../../base/plain-text.ts';
import { displayPath } from '../../io/files.ts';
import type { Site } from '../sites.ts';
import { withForwardSlashes } from './checked-file.ts';

function shown(uri: string): string {
  return withForwardSlashes(displayPath(uri)) || '.';
}

export function siteAsText({ root, framework, served, source, reason, place, isReadable }: Site): string {
  const name = `${framework ? `${framework} site` : 'Site'}${shown(root) === '.' ? '' : ` in ${shown(root)}`}`;
  const answers = {
    yes: `/robots.txt is served from ${source && shown(source)}.`,
    no: source ? `${shown(source)} is not served at /robots.txt.` : 'nothing is served at /robots.txt.',
    unknown: `cannot tell ${source ? `whether ${shown(source)}` : 'what'} is served at /robots.txt.`,
  };
  const unchecked =
    served === 'yes' && !isReadable
      ? ' Its rules were not checked. To check them, run "robotsmith check" with the address of the site.'
      : '';
  const line =
    place && (place.uri !== source || place.range.start.line > 0)
      ? ` (${shown(place.uri)}:${place.range.start.line + 1})`
      : '';
  return printable(`${name}: ${answers[served]} ${reason}${unchecked}${line}`);
}

export function siteAsJson({ root, framework, served, source, reason, place }: Site): object {
  return {
    root: shown(root),
    framework: framework ?? null,
    served,
    source: source ? shown(source) : null,
    reason,
    path: place ? shown(place.uri) : null,
    line: place ? place.range.start.line + 1 : null,
  };
}
