// Firefox and Deno reach Direct3D and Metal through naga. Neither runs here, so modules are translated and inspected.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NagaError, parseWgsl, validate, writeHlsl, writeMsl } from 'naga-wasm';
import { CACHE } from '../scripts/cache.mjs';
import { manifestIn, root } from '../scripts/workspace.mjs';

const hashOf = (text) => createHash('sha256').update(text).digest('hex').slice(0, 32);

/** It has an empty file for each module that has passed. Another naga, or a change to this file, starts a new folder. */
const PASSED = join(
  CACHE,
  'naga',
  hashOf(manifestIn(join(root, 'test')).devDependencies['naga-wasm'] + readFileSync(join(root, 'test/naga.ts'))),
);

const WRITERS = {
  // The first versions that have both 16-bit floats and subgroups.
  HLSL: (module, info) => writeHlsl(module, info, { shaderModel: '6_2' }),
  MSL: (module, info) => writeMsl(module, info, { langVersion: [2, 3] }),
};

/** naga starts each definition at the margin. Functions may be overloaded, so their parameters' types count too. */
function definitionsIn(text) {
  const structs = Array.from(text.matchAll(/^struct \w+(?= \{)/gm), ([head]) => head);
  const functions = Array.from(text.matchAll(/^\w[\w:<>, ]* (\w+)\(([^)]*)\)\s*\{/gm), ([, name, parameters]) => {
    const types = parameters.split(',').map((parameter) => parameter.trim().replace(/ \w+(?=$|\[)/, ''));
    return `${name}(${types.join(', ')})`;
  });
  return [...structs, ...functions];
}

/** What a text of HLSL or MSL defines more than once. naga does not notice that, and the next compiler refuses it. */
export function doubledIn(text) {
  return definitionsIn(text).filter((each, index, all) => all.indexOf(each) !== index);
}

/**
 * naga has the functions of subgroups, but not yet their directive. It also needs a pipeline's values for overrides,
 * so here they become constants: their defaults, or else 1. The two bitcasts of halves are left out of the modules that
 * Firefox and Deno get.
 */
function standingAlone(code) {
  const overrides = /(?:@id\([^)]*\)\s*)?\boverride\b([^=;]+)(=[^;]+)?;/g;
  return code
    .replace('enable subgroups;', '')
    .replace(/bitcast<vec2h>\(bits\)\.x/g, 'f16(bits)')
    .replace(/bitcast<u32>\(vec2h\(half, ?0\)\)/g, 'u32(half)')
    .replace(overrides, (_, head, value = `= ${head.split(':')[1]}(1)`) => `const ${head} ${value};`);
}

/** Each reason why a module that Dawn accepts would not compile by way of naga. */
export function problemsUnderNaga(code) {
  let [module, info] = [];
  try {
    module = parseWgsl(standingAlone(code));
    info = validate(module);
    return Object.entries(WRITERS).flatMap(([language, write]) =>
      doubledIn(write(module, info)).map((definition) => `Its ${language} defines ${definition} twice.`),
    );
  } catch (error) {
    if (error instanceof NagaError) return [error.formatted];
    throw error;
  } finally {
    info?.free();
    module?.free();
  }
}

/** As `problemsUnderNaga`, but a module that has passed once, in any process, is not translated again. */
function problemsUnlessPassed(code) {
  const stamp = join(PASSED, hashOf(code));
  if (existsSync(stamp)) return [];
  const problems = problemsUnderNaga(code);
  if (problems.length === 0) writeFileSync(stamp, '');
  return problems;
}

/**
 * Notes each module that is made from now on, on any device of that class. The result gives the problems of those that
 * have been made since it was last called. Cases make invalid modules on purpose, so only Dawn's valid ones count.
 */
export function watchModules({ prototype }) {
  const { createShaderModule } = prototype;
  const made = [];
  mkdirSync(PASSED, { recursive: true });
  prototype.createShaderModule = function (descriptor) {
    const module = createShaderModule.call(this, descriptor);
    made.push({ ...descriptor, compiled: module.getCompilationInfo() });
    return module;
  };
  return async () => {
    const problems = [];
    for (const { label, code, compiled } of made.splice(0)) {
      if ((await compiled).messages.some(({ type }) => type === 'error')) continue;
      problems.push(
        ...problemsUnlessPassed(code).map((problem) => `naga cannot translate the module ${label}. ${problem}`),
      );
    }
    return problems;
  };
}
