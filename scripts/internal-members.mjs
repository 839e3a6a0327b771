// A user's minifier cannot shorten the names of properties, since it cannot tell who else reads them. The packages'
// builds can, with the type checker, and that takes some 4% off every bundle.
import { join } from 'node:path';
import ts from 'typescript';
import { textsOf } from './compact-wgsl.mjs';

/** The language itself looks these up. */
const PROTOCOLS = ['then', 'next', 'done', 'toJSON', ...Object.getOwnPropertyNames(Object.prototype)];

const isMember = (node) =>
  ts.isTypeElement(node) ||
  ts.isClassElement(node) ||
  ts.isObjectLiteralElement(node) ||
  ts.isParameterPropertyDeclaration(node, node.parent);
const isHidden = (node) =>
  (node.name && ts.isPrivateIdentifier(node.name)) ||
  ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal');
const partsOf = (type) => (type?.isUnion() ? type.types : type ? [type] : []);

/** Visits `node` and all that is in it, but for the children of nodes at which `visit` gives false. */
function walk(node, visit) {
  if (visit(node) !== false) ts.forEachChild(node, (child) => walk(child, visit));
}

/** The members and literal strings of every type that the exports of `entries` lead to. */
function publicNames(checker, entries, isOwn) {
  const names = [];
  const resolved = (symbol) => (symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const exported = entries.flatMap((file) => checker.getExportsOfModule(checker.getSymbolAtLocation(file)));
  const reached = new Set(exported.map(resolved));
  for (const symbol of reached)
    for (const declaration of symbol?.declarations?.filter(isOwn) ?? [])
      walk(declaration, (node) => {
        const { parent } = node;
        const isCode = ts.isBlock(node) || (parent?.type && (node === parent.body || node === parent.initializer));
        if (isCode || isHidden(node)) return false;
        if (isMember(node)) names.push(node.name?.text);
        if (ts.isStringLiteral(node)) names.push(node.text);
        if (ts.isIdentifier(node) && parent.name !== node) reached.add(resolved(checker.getSymbolAtLocation(node)));
      });
  return names;
}

/** The names that `node` reads or lists as strings at run time, or spells in WGSL. */
function namesAsText(checker, node) {
  const literalsOf = (key) => partsOf(checker.getTypeAtLocation(key)).map(({ value }) => value);
  const keysOf = (object) =>
    partsOf(checker.getTypeAtLocation(object)).flatMap((type) => type.getProperties().map(({ name }) => name));
  if (ts.isTaggedTemplateExpression(node)) return textsOf(node.template).flatMap(({ text }) => text.split(/\W+/));
  if (ts.isElementAccessExpression(node)) return literalsOf(node.argumentExpression);
  if (ts.isComputedPropertyName(node)) return literalsOf(node.expression);
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.InKeyword) return literalsOf(node.left);
  if (ts.isCallExpression(node) && /^Object\.(keys|entries|hasOwn)$/.test(node.expression.getText()))
    return keysOf(node.arguments[0]);
  return [];
}

/** Whether the keys of an object literal are data, as the fields of a struct and the parameters of a kernel are. */
function isRecord(checker, literal) {
  return partsOf(checker.getContextualType(literal, ts.ContextFlags.Completions)).some(
    (type) => type.flags & ts.TypeFlags.Any || checker.getApparentType(type).getStringIndexType(),
  );
}

/**
 * The declarations of the property that the identifier names, which are none if that is a key of a record. It gives
 * nothing if the identifier is not the name in an access, a pattern or an object literal.
 */
function declarationsOf(checker, node) {
  const { parent } = node;
  const within = (type) =>
    partsOf(type).flatMap((part) => checker.getApparentType(part).getProperty(node.text)?.declarations ?? []);
  if ((parent.propertyName ?? parent.name) !== node) return undefined;
  if (ts.isPropertyAccessExpression(parent)) return within(checker.getTypeAtLocation(parent.expression));
  if (ts.isObjectBindingPattern(parent.parent)) return within(checker.getTypeAtLocation(parent.parent));
  if (!ts.isObjectLiteralExpression(parent.parent)) return undefined;
  return isRecord(checker, parent.parent) ? [] : [parent, ...within(checker.getContextualType(parent.parent))];
}

/**
 * The names of properties that no code outside the package can see: only the package's own types declare them, no public
 * type has them, and they are never used as text. `foreign` matches the files that handle other libraries' objects.
 */
export function internalMembers(folder, entries, foreign = /^$/) {
  const config = ts.getParsedCommandLineOfConfigFile(join(folder, 'tsconfig.json'), {}, ts.sys);
  const program = ts.createProgram(config.fileNames, config.options);
  const checker = program.getTypeChecker();
  const files = new Set(config.fileNames.map((path) => program.getSourceFile(path)));
  const isOwn = (node) => files.has(node.getSourceFile());
  const isInternal = (node) => isOwn(node) && !foreign.test(node.getSourceFile().fileName);
  const entryFiles = entries.map((path) => program.getSourceFile(join(folder, path)));
  const kept = new Set([...PROTOCOLS, ...publicNames(checker, entryFiles, isOwn)]);
  const declared = new Set();

  // A descriptor may be built far from the call of WebGPU that takes it.
  for (const file of program.getSourceFiles().filter(({ fileName }) => fileName.includes('@webgpu')))
    walk(file, (node) => void (isMember(node) && kept.add(node.name?.text)));
  for (const file of files)
    walk(file, (node) => {
      for (const name of namesAsText(checker, node)) kept.add(name);
      if (isMember(node) && !ts.isObjectLiteralExpression(node.parent) && node.name && ts.isIdentifier(node.name))
        (isInternal(node) ? declared : kept).add(node.name.text);
      const declarations = ts.isIdentifier(node) && !kept.has(node.text) && declarationsOf(checker, node);
      if (declarations && !(declarations.length > 0 && declarations.every(isInternal))) kept.add(node.text);
    });
  return [...declared].filter((name) => !kept.has(name));
}

/**
 * For tsup's `esbuildOptions`. A build without declarations is one for running cases quickly, so it keeps the names and
 * saves the checker's time.
 */
export function shortenMembers({ dts }, entries, foreign) {
  if (dts === false) return undefined;
  const names = internalMembers(process.cwd(), entries, foreign);
  return (options) => void Object.assign(options, { mangleProps: new RegExp(`^(${names.join('|')})$`) });
}
