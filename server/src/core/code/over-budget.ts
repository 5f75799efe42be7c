/**
 * Thrown when evaluation is abandoned, because it has used up its steps or found code whose effects it cannot follow.
 */
export class OverBudget extends Error {}
