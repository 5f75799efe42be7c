import { projectsOn, response, rules } from '../parts.ts';
import { next } from '../stacks.ts';

const PAGE = 'export default function Page() { return null }\n';
const project = projectsOn(next, {
  'app/layout.js': 'export default ({ children }) => <html><body>{children}</body></html>\n',
  'app/page.js': PAGE,
});
const plain = { 'public/robots.txt': rules('plain') };
const CODE = "export default function robots() { return { rules: { userAgent: '*', disallow: '/code' } } }\n";
const code = { 'app/robots.js': CODE };
const config = (options) => ({ 'next.config.js': `module.exports = ${options}\n` });
const api = {
  'pages/api/robots.js': `export default (req, res) => { res.setHeader('content-type', 'text/plain'); res.send(${JSON.stringify(rules('api'))}) }\n`,
};
const page = {
  'pages/robots.txt.js': `${PAGE}export async function getServerSideProps({ res }) { res.setHeader('content-type', 'text/plain'); res.end(${JSON.stringify(rules('page'))}); return { props: {} } }\n`,
};
const TO_API = "[{ source: '/robots.txt', destination: '/api/robots' }]";
const exported = { serve: undefined, output: 'out' };
const login = (matcher) => `import { NextResponse } from 'next/server'
export default function guard(request) {
  if (request.nextUrl.pathname === '/login' || request.cookies.get('session')?.value) return NextResponse.next()
  const url = request.nextUrl.clone()
  url.pathname = '/login'
  url.searchParams.set('from', request.nextUrl.pathname)
  return NextResponse.redirect(url)
}
${matcher ? `export const config = { matcher: ${matcher} }` : ''}
`;
const ALL = "['/((?!api|_next/static|favicon.ico).*)']";
const withSitemap = (script) => ({
  packages: { ...next.packages, 'next-sitemap': '4.2.3' },
  manifest: { scripts: { build: 'next build --webpack', postbuild: script } },
  build: 'npm run build',
});
const sitemap = {
  'next-sitemap.config.js': "module.exports = { siteUrl: 'https://example.com', generateRobotsTxt: true }\n",
};
const withLibraries = {
  packages: {
    ...next.packages,
    'next-intl': '4.17.3',
    'next-auth': '4.24.15',
    '@clerk/nextjs': '7.10.0',
    '@supabase/ssr': '0.12.7',
    '@supabase/supabase-js': '2.120.1',
    'better-auth': '1.7.30',
  },
  env: {
    NEXTAUTH_SECRET: 'test',
    CLERK_SECRET_KEY: 'sk_live_test',
    NEXT_PUBLIC_CLERK_PUBLISHABLE_KEY: `pk_live_${btoa('clerk.example.com$')}`,
    CLERK_TELEMETRY_DISABLED: '1',
  },
};
const behind = (name, served, text) =>
  project(
    name,
    served,
    'public/robots.txt',
    {
      ...plain,
      'proxy.js': `import { NextResponse } from 'next/server'\n${text}\nexport const config = { matcher: ${ALL} }\n`,
    },
    withLibraries,
  );
const intl = (options) =>
  `import create from 'next-intl/middleware'\nexport default create({ locales: ['en', 'fr'], defaultLocale: 'en', ${options} })`;
const clerk = (paths) => `import { clerkMiddleware, createRouteMatcher } from '@clerk/nextjs/server'
const isPublic = createRouteMatcher(${paths})
export default clerkMiddleware(async (auth, request) => { if (!isPublic(request)) await auth.protect() })`;
const toLogin = "NextResponse.redirect(new URL('/login', request.url))";

export const projects = [
  project('robots.js', 'yes', 'app/robots.js', code),
  project('a plain file in app', 'yes', 'app/robots.txt', { 'app/robots.txt': rules('app') }),
  project('a plain file beside robots.js', 'yes', 'public/robots.txt', { ...plain, ...code }),
  project('a plain file in both folders', 'yes', 'public/robots.txt', { ...plain, 'app/robots.txt': rules('app') }),
  project('a plain file at the top', 'no', 'robots.txt', { 'robots.txt': rules('top') }),
  project('a misnamed source', 'no', 'app/robot.js', { 'app/robot.js': CODE }),
  project('a source in a route group', 'no', 'app/(site)/robots.js', { 'app/(site)/robots.js': CODE }),
  project('a source in a language folder', 'no', 'app/[locale]/robots.js', { 'app/[locale]/robots.js': CODE }),
  project('src/app beside app', 'no', 'src/app/robots.js', { 'src/app/robots.js': CODE }),
  project('a route in a group', 'yes', 'app/(seo)/robots.txt/route.js', {
    'app/(seo)/robots.txt/route.js': `export const GET = () => ${response('route')}\n`,
  }),
  project('a page', 'yes', 'pages/robots.txt.js', page),
  project('a page beside a plain file', 'no', 'public/robots.txt', { ...plain, ...page }),
  project('an API route alone', 'no', 'pages/api/robots.js', api),
  project('a rewrite to an API route', 'yes', 'pages/api/robots.js', {
    ...api,
    ...config(`{ rewrites: async () => ${TO_API} }`),
  }),
  project('a rewrite after a plain file', 'yes', 'public/robots.txt', {
    ...plain,
    ...api,
    ...config(`{ rewrites: async () => ${TO_API} }`),
  }),
  project('a rewrite before a plain file', 'yes', 'pages/api/robots.js', {
    ...plain,
    ...api,
    ...config(`{ rewrites: async () => ({ beforeFiles: ${TO_API} }) }`),
  }),
  project('a redirect of every path', 'no', 'public/robots.txt', {
    ...plain,
    ...config(
      "{ redirects: async () => [{ source: '/:name((?!en/).+)', destination: '/en/:name', permanent: true }] }",
    ),
  }),
  project('a redirect for another host', 'yes', 'public/robots.txt', {
    ...plain,
    ...config(
      "{ redirects: async () => [{ source: '/:all*', has: [{ type: 'host', value: 'www.example.com' }], destination: 'https://example.com/:all*', permanent: true }] }",
    ),
  }),
  project('a base path', 'no', 'public/robots.txt', { ...plain, ...config("{ basePath: '/docs' }") }),
  project('a static export', 'no', 'app/robots.js', { ...code, ...config("{ output: 'export' }") }, exported),
  project(
    'a static export of a static source',
    'yes',
    'app/robots.js',
    {
      'app/robots.js': `export const dynamic = 'force-static'\n${CODE}`,
      'middleware.js': login(),
      ...config("{ output: 'export' }"),
    },
    exported,
  ),
  project(
    'next-sitemap over a plain file',
    'yes',
    'next-sitemap.config.js',
    { ...plain, ...sitemap },
    withSitemap('next-sitemap'),
  ),
  project('next-sitemap that no script runs', 'yes', 'public/robots.txt', { ...plain, ...sitemap }, withSitemap()),
  project('a login with no matcher', 'no', 'public/robots.txt', { ...plain, 'middleware.js': login() }),
  project('a login that takes it', 'no', 'app/robots.js', { ...code, 'proxy.js': login(ALL) }),
  project('a login that leaves out files', 'yes', 'app/robots.js', {
    ...code,
    'proxy.js': login(String.raw`'/((?!api|.*\\..*).*)'`),
  }),
  project('a login in the wrong folder', 'yes', 'app/robots.js', { ...code, 'src/middleware.js': login() }),
  behind('next-intl', 'no', intl('')),
  behind('next-intl with no prefix', 'no', intl("localePrefix: 'as-needed'")),
  behind('next-auth', 'no', "import { withAuth } from 'next-auth/middleware'\nexport default withAuth({})"),
  behind(
    'next-auth that lets everyone in',
    'yes',
    "import { withAuth } from 'next-auth/middleware'\nexport default withAuth(() => NextResponse.next(), { callbacks: { authorized: ({ req, token }) => !!token || !req.nextUrl.pathname.startsWith('/admin') } })",
  ),
  behind(
    'a token of next-auth',
    'no',
    `import { getToken } from 'next-auth/jwt'\nexport async function proxy(request) { if (!(await getToken({ req: request }))) return ${toLogin} }`,
  ),
  behind('Clerk', 'no', clerk("['/', '/sign-in(.*)']")),
  behind('Clerk with a public route', 'yes', clerk("['/', '/robots.txt']")),
  behind(
    'Better Auth',
    'no',
    `import { getSessionCookie } from 'better-auth/cookies'\nexport function proxy(request) { return getSessionCookie(request) ? NextResponse.next() : ${toLogin} }`,
  ),
  behind(
    'Supabase',
    'no',
    `import { createServerClient } from '@supabase/ssr'
export async function proxy(request) {
  let response = NextResponse.next({ request })
  const cookies = { getAll: () => request.cookies.getAll(), setAll() { response = NextResponse.next({ request }) } }
  const { data: { user } } = await createServerClient('http://127.0.0.1:1', 'key', { cookies }).auth.getUser()
  return user ? response : ${toLogin}
}`,
  ),
];
