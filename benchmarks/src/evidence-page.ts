import { renderMarkdown, type SuiteResult } from '@ojas/bench';

const INTRODUCTION = `# Evidence

This page is generated from \`benchmarks/results.json\`. To measure one suite again and update both files, run
\`npm run bench -- SUITE --data DIR --save\`. [Benchmarks](benchmarks.md) says where the labelled data comes from;
the converted files are not in this repository.
`;

export function evidencePage(results: readonly SuiteResult[]): string {
  return [INTRODUCTION, ...results.map(renderMarkdown)].join('\n');
}
