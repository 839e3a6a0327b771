export { type ArrowOptions, arrayFromArrow, listsFromArrow } from './arrow/from-arrow.ts';
export { toArrow } from './arrow/to-arrow.ts';
