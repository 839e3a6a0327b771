import { registerCases } from './register-cases.ts';

registerCases('compatibility');
