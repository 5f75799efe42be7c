import type { Framework } from '../framework.ts';

export const aspnet: Framework = {
  id: 'aspnet',
  name: 'ASP.NET Core',
  signs: [{ marker: /\.[cf]sproj$/, mention: /Sdk="Microsoft\.NET\.Sdk\.(?:Web|BlazorWebAssembly)"/ }],
  staticFolder: 'wwwroot',
  isOftenNoSite: true,
};
