import { Dict } from '../../code/values.ts';
import { endpoint } from '../../generators/endpoints.ts';

export const route = endpoint('React Router', ['loader'], () => Dict.partly('context'));
