import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { finish } from '../../../server/src/base/work.ts';
import { readPage } from '../../../server/src/core/pages/page.ts';
import { NO_PROJECT } from '../../../server/src/core/project/project.ts';
import { KnownSite } from '../../../server/src/core/routes/known-site.ts';
import { needsInHtml } from '../../../server/src/core/routes/needs.ts';
import { urlsOf } from '../../../server/src/core/routes/route.ts';
import { applyEdits } from '../../../server/src/core/syntax/edits.ts';
import { readRobots } from '../../../server/src/core/syntax/file.ts';
import { checkFile } from '../../../server/src/services/check/index.ts';

/** `robots` is text or bytes, and `project` holds settings as in robotsmith.json. */
export function inputFor(robots, { name = 'robots.txt', project = {}, urls = [], home = '' } = {}) {
  const pages = urls.flatMap((template) => {
    const route = { template, kind: /\.ico$/.test(template) ? 'file' : 'page', source: 'file:///page' };
    return urlsOf(route, { base: '', hasTrailingSlash: template.endsWith('/') });
  });
  const site = new KnownSite({
    urls: pages,
    needs: needsInHtml(readPage(new TextEncoder().encode(home)), { uri: 'file:///page', text: home }, '/', true),
  });
  return { file: readRobots(robots), name, site, project: { ...NO_PROJECT, ...project } };
}

export function findingsIn(robots, options) {
  return finish(checkFile(inputFor(robots, options)));
}

/** Such as `2 error path-without-slash`, with lines from 1. */
export function summaryOf(robots, options) {
  return findingsIn(robots, options).map(({ range, level, code }) => `${range.start.line + 1} ${level} ${code}`);
}

export function afterFix(input, fix) {
  if (fix.edits) return { ...input, file: readRobots(applyEdits(input.file, fix.edits)) };
  const { kind, name, token } = fix.action;
  if (kind === 'rename') return { ...input, name };
  if (kind === 'save-as-utf8') return { ...input, file: readRobots(legacyHookDecode(input.file.bytes)) };
  return { ...input, project: { ...input.project, knownTokens: [...input.project.knownTokens, token] } };
}
