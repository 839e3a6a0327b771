// Importing this module lets kernels call `gridSync()` in launches with `cooperative: true`.
import { cooperate } from './cooperative/cooperate.ts';
import { extension } from './user-code/splitter.ts';

extension.splitter = cooperate;
