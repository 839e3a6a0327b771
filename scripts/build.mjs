// Installs and builds, with no global pnpm.
import { installAndBuild } from './workspace.mjs';

installAndBuild();
