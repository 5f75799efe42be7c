export interface Environment {
  readonly values: Readonly<Record<string, string>>;
  /** If true, a variable that is missing from `values` is unset. If false, its value is unknown. */
  readonly isComplete: boolean;
  /** If true, no stage is assumed. Each variable is tried with every value that the code tells apart. */
  readonly triesAllValues?: boolean;
  /** The stage that unknown variables are taken to name, if that is not production. */
  readonly stage?: string;
}

/** A production build whose environment variables are otherwise unknown. */
export const PRODUCTION: Environment = { values: {}, isComplete: false };

/** Every build that the code can tell apart. An edit must be right in all of them. */
export const ANY_BUILD: Environment = { values: {}, isComplete: false, triesAllValues: true };

/** `stated` comes from the project file, and only adds knowledge. `exact` describes one build, with all its variables. */
export function environmentOf(stated: Environment['values'], exact?: Environment['values']): Environment {
  return { values: { ...stated, ...exact }, isComplete: exact !== undefined };
}

const PRODUCTION_STAGE = /^(?:prod|production|prd|live|main|master)$/i;
const OTHER_STAGE =
  /^(?:(?:deploy-)?preview|branch-deploy|review|stag(?:e|ing)|stg|pre-?prod|dev|develop(?:ment)?|test(?:ing)?|local|qa|uat|sandbox|demo)$/i;

const STAGE_NAME = /(?:^|_)(?:ENV|ENVIRONMENT|STAGE|BRANCH|COMMIT_REF|GITHUB_REF|DEPLOY(?:MENT)?)(?:_NAME|_TYPE)?$/i;
/** These words name a stage only when they are about the whole site. STRIPE_MODE, for example, is not. */
const WEAK_STAGE_NAME = /(?:^|(?:^|_)(?:PUBLIC|VITE|GATSBY|APP|SITE|BUILD|DEPLOY)_)(?:MODE|CONTEXT|TARGET)$/i;

/** The stage that a comparison of this variable with this value asks about, if the variable's name says that it does. */
export function stageAskedBy(variable: string, value: string): 'production' | 'other' | undefined {
  if (!STAGE_NAME.test(variable) && !WEAK_STAGE_NAME.test(variable)) return undefined;
  return PRODUCTION_STAGE.test(value) ? 'production' : OTHER_STAGE.test(value) ? 'other' : undefined;
}

/** The same build at another stage, or with more variables. `given` is a stage, `NAME=VALUE` or the variables. */
export function environmentFor(base: Environment, given: string | Environment['values']): Environment {
  const [, name, value = ''] = (typeof given === 'string' && /^(\w+)=(.*)$/s.exec(given)) || [];
  if (typeof given !== 'string' || name)
    return { ...base, values: { ...base.values, ...(name ? { [name]: value } : (given as object)) } };
  if (given === 'production') return base;
  const values = Object.fromEntries(
    Object.entries(base.values).filter(([key, each]) => key === 'NODE_ENV' || !stageAskedBy(key, each)),
  );
  return { values: given === 'development' ? { ...values, NODE_ENV: given } : values, isComplete: false, stage: given };
}
