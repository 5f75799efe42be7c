import { rules } from '../parts.ts';
import { docusaurus } from '../stacks.ts';

export const projects = [
  {
    ...docusaurus,
    name: 'noIndex',
    source: 'static/robots.txt',
    files: {
      'docusaurus.config.js':
        "module.exports = { title: 'Ferns', url: 'https://ferns.dev', baseUrl: '/', noIndex: true, presets: [['classic', { docs: false, blog: false }]] };\n",
      'src/pages/index.md': '# Home\n',
      'static/robots.txt': rules('plain'),
    },
    indexing: { '/': 'noindex' },
  },
];
