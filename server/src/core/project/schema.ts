import * as v from 'valibot';
import { PURPOSES } from '../crawlers/crawler.ts';
import { LEVELS, type ProjectJson } from './settings.ts';

function list<T>(item: v.GenericSchema<T>, description: string): v.GenericSchema<T[]> {
  return v.pipe(v.array(item), v.minLength(1, 'This list is empty.'), v.description(description));
}

const name = v.pipe(v.string(), v.minLength(1, 'This name is empty.'));
const pattern = v.pipe(
  v.string(),
  v.regex(/^[/*][^\s#]*$/, 'A path starts with / or *, and has no space or #. Example: /blog/'),
);

const files = list(name, 'Patterns as in .gitignore, relative to this file.');
const expectation = v.strictObject({
  files: v.optional(files),
  crawlers: list(
    name,
    `Crawler names, operators, purposes (${PURPOSES.join(', ')}), or * for every crawler that obeys the * group.`,
  ),
  paths: list(pattern, 'robots.txt patterns. The expectation covers every URL that they match.'),
  except: v.optional(v.pipe(v.array(pattern), v.description('Patterns for URLs that the expectation leaves out.'))),
  verdict: v.picklist(['allowed', 'blocked', 'indexable', 'noindex']),
  environment: v.optional(
    v.pipe(
      v.union([
        v.pipe(
          v.string(),
          v.regex(
            /^(?:production|preview|staging|development|\w+=.*)$/,
            'Give production, preview, staging, development or NAME=VALUE.',
          ),
        ),
        v.record(v.string(), v.string()),
      ]),
      v.description(
        'The build that the expectation is for: production (the default), preview, staging, development, or its variables.',
      ),
    ),
  ),
});

/** `codes` lists the codes of all checks. It is a parameter because the checks are in a higher layer. */
export function projectSchema(codes: readonly string[]): v.GenericSchema<ProjectJson> {
  const level = v.optional(v.picklist([...LEVELS, 'off']));
  const settings = {
    site: v.optional(
      v.pipe(
        v.string(),
        v.regex(
          /^[Hh][Tt][Tt][Pp][Ss]?:\/\/[^\s/?#]+\/?$/,
          'The site is a scheme and a host. Example: https://example.com',
        ),
        v.description('The site that this robots.txt is for, such as https://example.com.'),
      ),
    ),
    knownTokens: v.optional(
      v.pipe(v.array(name), v.description('Crawler names that are right, although Robotsmith does not know them.')),
    ),
    checks: v.optional(
      v.pipe(
        v.strictObject(Object.fromEntries(codes.map((code) => [code, level]))),
        v.description('A level for each check, or "off".'),
      ),
    ),
    env: v.optional(
      v.pipe(
        v.record(v.string(), v.string()),
        v.description('Values that production gives to code that makes robots.txt. Other variables stay unknown.'),
      ),
    ),
    served: v.optional(
      v.pipe(
        v.boolean(),
        v.description('Whether crawlers get this file at /robots.txt, where Robotsmith cannot tell or is wrong.'),
      ),
    ),
    expect: v.optional(
      v.pipe(
        v.array(expectation),
        v.description('What must stay allowed or blocked. Each expectation is proved for all its URLs.'),
      ),
    ),
  };
  return v.strictObject({
    $schema: v.optional(v.string()),
    ...settings,
    overrides: v.optional(
      v.pipe(
        v.array(v.strictObject({ files, ...settings })),
        v.description(
          'Settings for some files. "site", "served" and "expect" replace those above; the others add to them.',
        ),
      ),
    ),
  });
}
