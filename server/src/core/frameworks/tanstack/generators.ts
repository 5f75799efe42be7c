import { Dict } from '../../code/values.ts';
import { endpoint } from '../../generators/endpoints.ts';

export const route = endpoint('TanStack Start', ['GET'], () => Dict.partly('context'));
