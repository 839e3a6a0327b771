// Follows names back through a module's own declarations.
import type { NodePath } from '@babel/traverse';

const WRAPPERS =
  /^(TS(As|Satisfies|NonNull|Instantiation)Expression|TSTypeAssertion|ParenthesizedExpression|AwaitExpression)$/;

/** Something that a module exports, or a member of that. The path of a namespace is empty. */
export interface Import {
  readonly module: string;
  readonly path: readonly string[];
}

export function child(path: NodePath, key: string): NodePath {
  return path.get(key) as NodePath;
}

export function children(path: NodePath, key: string): NodePath[] {
  return path.get(key) as NodePath[];
}

/** The expression without casts and `await`, or what the constant that it names was made from. */
export function originOf(start: NodePath): NodePath {
  const seen = new Set<unknown>();
  let path = start;
  while (!seen.has(path.node)) {
    seen.add(path.node);
    const binding = path.isIdentifier() ? path.scope.getBinding(path.node.name) : undefined;
    const declarator = binding?.constant && binding.path.isVariableDeclarator() ? binding.path.node : undefined;
    if (WRAPPERS.test(path.type)) path = child(path, path.type === 'AwaitExpression' ? 'argument' : 'expression');
    else if (binding && declarator?.init && declarator.id.type === 'Identifier') path = child(binding.path, 'init');
  }
  return path;
}

/** The name in `a.name`, `a['name']` or `{ name: … }`. */
export function keyOf(path: NodePath): string | undefined {
  const key = child(path, path.isObjectProperty() ? 'key' : 'property');
  const { node } = (path.node as { computed?: boolean }).computed ? originOf(key) : key;
  if (node.type === 'StringLiteral') return node.value;
  return node.type === 'Identifier' && !(path.node as { computed?: boolean }).computed ? node.name : undefined;
}

export function isMember({ type }: NodePath): boolean {
  return type === 'MemberExpression' || type === 'OptionalMemberExpression';
}

function member(parent: Import | undefined, name: string | undefined): Import | undefined {
  return parent && name !== undefined ? { ...parent, path: [...parent.path, name] } : undefined;
}

function importOfName(path: NodePath, name: string, depth: number): Import | undefined {
  const binding = path.scope.getBinding(name);
  if (!binding) return undefined;
  const { node, parent } = binding.path;
  if (parent.type === 'ImportDeclaration') {
    const whole = { module: parent.source.value, path: [] };
    if (node.type !== 'ImportSpecifier') return whole;
    return member(whole, node.imported.type === 'Identifier' ? node.imported.name : node.imported.value);
  }
  if (!binding.constant || node.type !== 'VariableDeclarator' || node.id.type !== 'ObjectPattern' || !node.init)
    return undefined;
  const property = children(child(binding.path, 'id'), 'properties').find(
    (each) => each.isObjectProperty() && each.node.value === binding.identifier,
  );
  return property && member(importOf(child(binding.path, 'init'), depth + 1), keyOf(property));
}

/** Gives the import that the expression stands for, if it can be traced to one. */
export function importOf(expression: NodePath, depth = 0): Import | undefined {
  const path = originOf(expression);
  const { node } = path;
  // The depth is bounded, since declarations may name each other in a circle.
  if (depth > 16) return undefined;
  if (isMember(path)) return member(importOf(child(path, 'object'), depth + 1), keyOf(path));
  if (node.type === 'Identifier') return importOfName(path, node.name, depth);
  if (node.type !== 'CallExpression' || node.arguments[0]?.type !== 'StringLiteral') return undefined;
  const loads = node.callee.type === 'Import' || (node.callee.type === 'Identifier' && node.callee.name === 'require');
  return loads ? { module: node.arguments[0].value, path: [] } : undefined;
}
