// What the usual libraries for languages and logins do with a visitor who has no cookies.

import { resultOf } from '../../code/calls.ts';
import { asGiven } from '../../code/globals.ts';
import type { Run } from '../../code/run.ts';
import { Text } from '../../code/text.ts';
import {
  type Callable,
  Dict,
  Promised,
  plain,
  propertyOf,
  slotOf,
  textOf,
  Unknown,
  unknownIn,
  type Value,
} from '../../code/values.ts';
import { itemsOf, optionAt } from '../../generators/options.ts';
import { parametersOf } from '../../serving/patterns.ts';
import { fixed, responseThat } from './middleware-request.ts';

function pathOf(request: Value): Value {
  return optionAt(request, 'nextUrl.pathname');
}

function promiseOf(value: Value): Callable {
  return () => new Promised(slotOf(value));
}

/** Every path gets a language in front, which shows in the address only if the prefix is always used. */
const intlMiddleware: Callable = (routing) => (request) => {
  const prefix = propertyOf(routing, 'localePrefix');
  const mode = plain(prefix instanceof Dict ? prefix.get('mode') : prefix);
  const language = textOf(propertyOf(routing, 'defaultLocale'));
  return responseThat(
    mode === 'as-needed' || mode === 'never' ? 'rewrite' : 'redirect',
    Text.join(['/', language.isKnown ? language : 'LANGUAGE', textOf(pathOf(request))]),
  );
};

function isRequest(value: Value): boolean {
  return value instanceof Dict && value.properties.has('nextUrl');
}

/** `withAuth` of next-auth 4 is a middleware itself, or makes one from a handler and options. */
function withAuth(run: Run): Callable {
  const guard = (request: Value, handler?: Value, options?: Value): Value => {
    const authorized = optionAt(options, 'callbacks.authorized');
    const isLetIn =
      authorized !== undefined && run.isTrue(resultOf(run, authorized, new Dict({ req: request, token: null })));
    if (!isLetIn) return responseThat('redirect', optionAt(options, 'pages.signIn') ?? Text.of('/api/auth/signin'));
    if (request instanceof Dict) request.set('nextauth', new Dict({ token: null }));
    return handler && resultOf(run, handler, request);
  };
  return (first, second) => {
    if (isRequest(first)) return guard(first);
    return (request) =>
      typeof first === 'function' ? guard(request, first, second) : guard(request, undefined, first);
  };
}

/** In next-auth 5, a handler that is wrapped decides by itself, unless `authorized` gives a response. */
function nextAuth(run: Run): Callable {
  return (config) => {
    const guard = (request: Value, handler?: Value): Value => {
      const authorized = optionAt(config, 'callbacks.authorized');
      const verdict = authorized === undefined || resultOf(run, authorized, new Dict({ request, auth: null }));
      if (verdict instanceof Dict || verdict instanceof Unknown) return verdict;
      if (request instanceof Dict) request.set('auth', null);
      if (handler) return resultOf(run, handler, request);
      return run.isTrue(verdict)
        ? undefined
        : responseThat('redirect', optionAt(config, 'pages.signIn') ?? Text.of('/api/auth/signin'));
    };
    const auth: Callable = (first) =>
      typeof first === 'function'
        ? (request) => guard(request, first)
        : isRequest(first)
          ? guard(first)
          : promiseOf(null)();
    return fixed('NextAuth()', { auth });
  };
}

function clerk(run: Run): Dict {
  const clerkMiddleware: Callable = (handler) => (request) => {
    const state = new Dict();
    const refuse: Callable = () => {
      run.change(state);
      state.set('refusal', responseThat('redirect'));
      return state.get('refusal');
    };
    const user = fixed('auth', {
      userId: null,
      sessionClaims: null,
      orgId: null,
      isAuthenticated: false,
      protect: refuse,
      redirectToSignIn: () => responseThat('redirect'),
    });
    const auth = Object.assign(() => user, { members: user });
    const answer = typeof handler === 'function' ? resultOf(run, handler, auth, request) : undefined;
    return state.get('refusal') ?? answer;
  };
  const createRouteMatcher: Callable = (patterns) => (request) => {
    const [path, all] = [textOf(pathOf(request)), itemsOf(patterns).map((each) => textOf(each))];
    return unknownIn(path, ...all) ?? all.some(({ value }) => parametersOf(value, path.value) !== undefined);
  };
  return fixed('clerk', { clerkMiddleware, createRouteMatcher });
}

function supabaseClient(): Dict {
  const answer = (data: Value): Callable => promiseOf(fixed('result', { data }));
  const auth = {
    getUser: answer(new Dict({ user: null })),
    getSession: answer(new Dict({ session: null })),
    getClaims: answer(null),
  };
  return fixed('supabase', { auth: fixed('auth', auth) });
}

export function provideLibraries(run: Run): void {
  const packages: Record<string, Record<string, Value> | Dict> = {
    'next-intl/middleware': { default: intlMiddleware },
    'next-intl/routing': { defineRouting: asGiven },
    'next-auth': { default: nextAuth(run) },
    'next-auth/middleware': { default: withAuth(run), withAuth: withAuth(run) },
    'next-auth/jwt': { getToken: promiseOf(null) },
    '@clerk/nextjs/server': clerk(run),
    '@supabase/ssr': { createServerClient: supabaseClient },
    '@supabase/auth-helpers-nextjs': { createMiddlewareClient: supabaseClient },
    'better-auth/cookies': { getSessionCookie: () => null, getCookieCache: promiseOf(null) },
  };
  for (const [name, exports] of Object.entries(packages))
    run.provided.set(`import ${name}`, exports instanceof Dict ? exports : fixed(name, exports));
}
