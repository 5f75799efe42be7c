import { gatsby } from '../stacks.ts';

const PLUGIN = 'gatsby-plugin-robots-txt';
const POLICY = "policy: [{ userAgent: ['*', 'Bingbot'], allow: '/', disallow: ['/a b'], crawlDelay: 2 }]";

function project(name, version, options) {
  const config = `module.exports = {
  siteMetadata: { siteUrl: 'https://ferns.dev' },
  plugins: [{ resolve: '${PLUGIN}', options: { ${options} } }],
};
`;
  return {
    ...gatsby,
    name: `${name} in ${version}`,
    // Without its peer dependencies, npm gives webpack a version of ajv that is too old.
    packages: { ...gatsby.packages, ajv: '8.17.1', [PLUGIN]: version },
    files: { 'gatsby-config.js': config },
    source: 'gatsby-config.js',
  };
}

export const projects = [
  project('the usual sitemap', '1.8.0', POLICY),
  project('the usual sitemap', '1.7.1', `host: 'https://www.ferns.dev', ${POLICY}`),
  project('a host without a sitemap', '1.5.6', `host: 'https://www.ferns.dev', ${POLICY}`),
];
