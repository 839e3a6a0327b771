// Finds the removed flags that surely reach gridlaunch. Whatever is in doubt is left to the check at run time.
import { type ParserPlugin, parse } from '@babel/parser';
import traverseModule, { type NodePath } from '@babel/traverse';
import { FLAG_NAMES, type FlagName } from '../flags.ts';
import { child, children, type Import, importOf, isMember, keyOf, originOf } from './origin.ts';

export interface Finding {
  readonly name: FlagName;
  /** Lines and columns count from 1. */
  readonly line: number;
  readonly column: number;
}

// Babel 7 is CommonJS, so under Node its default export is a property.
const traverse = (traverseModule as unknown as { default?: typeof traverseModule }).default ?? traverseModule;

const PACKAGE = /^@?gridlaunch(\/|$)/;
/** The last argument of these functions is data, not options, so a key that looks like a flag is not one there. */
const TAKE_DATA = /^(zipped|binaryOp|ops)$/;
const LAUNCH_OPTIONS_AT = 3;

function isFrom(found: Import | undefined, subpath: string): found is Import {
  return found !== undefined && PACKAGE.test(found.module) && found.module.endsWith(subpath);
}

function findingAt(name: FlagName, { node }: NodePath): Finding {
  return { name, line: node.loc?.start.line ?? 1, column: (node.loc?.start.column ?? 0) + 1 };
}

function flagsIn(options: NodePath | undefined, seen = new Set<unknown>()): Finding[] {
  const path = options?.node && originOf(options);
  if (!path || seen.has(path.node)) return [];
  seen.add(path.node);
  const inAll = (parts: readonly NodePath[]): Finding[] => parts.flatMap((part) => flagsIn(part, seen));
  if (path.isConditionalExpression()) return inAll([path.get('consequent'), path.get('alternate')]);
  if (path.isLogicalExpression()) return inAll([path.get('left'), path.get('right')]);
  if (path.isCallExpression()) {
    const callee = path.get('callee');
    const copies = callee.matchesPattern('Object.assign') || callee.matchesPattern('Object.freeze');
    return copies ? inAll(path.get('arguments')) : [];
  }
  if (!path.isObjectExpression()) return [];
  return children(path, 'properties').flatMap((property) => {
    if (property.isSpreadElement()) return inAll([property.get('argument')]);
    const name = FLAG_NAMES.find((each) => property.isObjectProperty() && keyOf(property) === each);
    return name && !child(property, 'value').isIdentifier({ name: 'undefined' }) ? [findingAt(name, property)] : [];
  });
}

function isLaunchConfig(config: NodePath): boolean {
  const origin = originOf(config);
  const properties = origin.isObjectExpression() ? children(origin, 'properties') : [];
  return properties.some((each) => each.isObjectProperty() && /^(items|workgroups)$/.test(keyOf(each) ?? ''));
}

/**
 * Guesses whether a method is called on a context. If the receiver's origin cannot be traced, the call's configuration
 * and the module's imports decide.
 */
function isContext(receiver: NodePath, config: NodePath, importsGridlaunch: boolean): boolean {
  const origin = originOf(receiver);
  if (/^(New|Object|Class)Expression$/.test(origin.type)) return false;
  if (isLaunchConfig(config)) return true;
  if (!origin.isCallExpression()) return importsGridlaunch;
  const maker = importOf(origin.get('callee'));
  return isFrom(maker, '') && maker.path.at(-1) === 'createContext';
}

function flagsOfCall(call: NodePath, importsGridlaunch: boolean): Finding[] {
  const callee = originOf(child(call, 'callee'));
  const args = children(call, 'arguments');
  const imported = importOf(callee);
  if (isFrom(imported, '/primitives')) return TAKE_DATA.test(imported.path[0] ?? '') ? [] : flagsIn(args.at(-1));
  if (isFrom(imported, '/cub')) {
    const last = args.at(-1);
    const isFlag = last !== undefined && originOf(last).isBooleanLiteral();
    return isFlag ? [...flagsIn(args.at(-2)), findingAt('debugSynchronous', last)] : flagsIn(last);
  }
  const isLaunch = isMember(callee) && keyOf(callee) === 'launch' && args.length === LAUNCH_OPTIONS_AT + 1;
  return isLaunch && isContext(child(callee, 'object'), args[1] as NodePath, importsGridlaunch)
    ? flagsIn(args[LAUNCH_OPTIONS_AT])
    : [];
}

/** Parses a module. Gives nothing if it has a syntax error, which the bundler will report itself. */
function treeOf(code: string, file: string): ReturnType<typeof parse> | undefined {
  const plugins: ParserPlugin[] = ['decorators-legacy'];
  if (/\.[cm]?tsx?$/.test(file)) plugins.push('typescript');
  if (!/\.[cm]?ts$/.test(file)) plugins.push('jsx');
  try {
    return parse(code, { sourceType: 'unambiguous', allowReturnOutsideFunction: true, plugins });
  } catch {
    return undefined;
  }
}

export function findFlags(code: string, file: string): Finding[] {
  const findings = new Map<string, Finding>();
  const importsGridlaunch = /(from|import|require)\s*\(?\s*['"]@?gridlaunch[/'"]/.test(code);
  const visit = (call: NodePath): void => {
    for (const finding of flagsOfCall(call, importsGridlaunch))
      findings.set(`${finding.line}:${finding.column}`, finding);
  };
  const tree = treeOf(code, file);
  if (tree) traverse(tree, { CallExpression: visit, OptionalCallExpression: visit });
  return [...findings.values()];
}
