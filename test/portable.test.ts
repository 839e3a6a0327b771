import { registerCases } from './register-cases.ts';

registerCases('portable');
