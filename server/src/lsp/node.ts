import { createConnection } from 'vscode-languageserver/node';
import { diskCache } from '../io/cache.ts';
import { createDns } from '../io/dns.ts';
import { diskFiles } from '../io/files.ts';
import { createGit } from '../io/git.ts';
import { createHttp } from '../io/http.ts';
import { projectFiles } from '../io/project-files.ts';
import { serve } from './start.ts';

export function serveOverStdio(): void {
  serve(createConnection(process.stdin, process.stdout), {
    disk: diskFiles,
    projectDisk: projectFiles,
    createGit,
    createHttp,
    createDns: (signal) => createDns(undefined, signal),
    cache: diskCache,
  });
}
