export { type ArrowOptions, arrayFromArrow, columnsFromArrow, listsFromArrow } from './arrow/from-arrow.ts';
export type * from './arrow/shapes.ts';
export { type ToArrowOptions, toArrow } from './arrow/to-arrow.ts';
export type { ArrowTypes } from './arrow/types.ts';
