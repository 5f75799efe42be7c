import { Dict } from '../../code/values.ts';
import { endpoint } from '../../generators/endpoints.ts';

const tested = { '@react-router/dev': '7 - 8', '@remix-run/dev': '1 - 2' };

export const route = endpoint({ name: 'React Router', tested }, ['loader'], () => Dict.partly('context'));
