// What runs the cases of one run of the matrix. Each gives `{ judge(run), close() }`.
import { calmPolling, Judge } from '@gridlaunch/testing';
import { Remote } from '../scripts/remote.mjs';
import { fileOf } from './all-cases.ts';
import { watchModules } from './naga.ts';

/** A case also fails if naga cannot translate a module that it has made. */
export async function judgeInNode({ build, asGpu }) {
  calmPolling();
  const newProblems = watchModules((await import('webgpu')).globals.GPUDevice);
  const judge = new Judge(build, asGpu);
  return {
    async judge(run) {
      const judgement = await judge.judge(run);
      const problems = await newProblems();
      const isRefused = problems.length > 0 && judgement.status === 'passed' && !run.testCase.needs?.includes('Dawn');
      return isRefused ? { status: 'failed', reason: problems.join('\n') } : judgement;
    },
    close: () => judge.dispose(),
  };
}

export async function judgeInHost(run, modules) {
  const loaders = modules.map((module) => `'${module}': () => import('${fileOf(module)}')`);
  const source = `
    import '@gridlaunch/debug-levels/register';
    import { Judge } from '@gridlaunch/testing';
    const judge = new Judge('${run.build}', ${run.asGpu});
    const modules = { ${loaders} };
    async function answer({ profile, module, name }) {
      const testCase = (await modules[module]()).default.find((each) => each.name === name);
      const { status, reason } = await judge.judge({ profile, testCase });
      return { status, reason };
    }`;
  const remote = await Remote.open(run, source, run.build);
  return {
    judge: ({ profile, module, testCase }) =>
      remote.ask({ profile, module, name: testCase.name }).catch((error) => ({ status: 'failed', error })),
    close: () => remote.close(),
  };
}
