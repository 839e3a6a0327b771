packages:
  - packages/*
  - apps/*

# Both ship their binaries inside their packages, so neither needs its install script.
ignoredBuiltDependencies:
  - esbuild
  - webgpu

# What the root's tests, examples and scripts need. In package.json, npm would download it for everyone who installs
# the git URL, and would fail at `workspace:`.
packageExtensions:
  gridlaunch:
    dependencies:
      "@arethetypeswrong/cli": ^0.18.5
      "@biomejs/biome": ^2.6.11
      "@changesets/cli": ^2.31.0
      "@gridlaunch/debug-levels": workspace:*
      "@gridlaunch/deprecation-shims": workspace:*
      "@gridlaunch/execution": workspace:*
      "@gridlaunch/launch-core": workspace:*
      "@gridlaunch/primitives": workspace:*
      "@gridlaunch/testing": workspace:*
      "@microsoft/api-extractor": ^7.61.0
      "@rollup/plugin-node-resolve": ^16.1.0
      esbuild: ^0.27.0
      linkedom: ^0.18.15
      playwright-core: ^1.66.1
      publint: ^0.3.25
      rollup: ^4.71.1
      three: ^0.188.0
      turbo: ^2.11.14
      typedoc: ^0.28.20
      unplugin-typegpu: ^0.12.3
      vite: ^8.4.5
      vitest: ^4.1.12
      webgpu: 0.6.2
      webpack: ^5.114.2
