// Makes the umbrella in a checkout, before it is packed.
import { copyPackages } from './umbrella.mjs';
import { installAndBuild, root } from './workspace.mjs';

installAndBuild();
copyPackages(root);
