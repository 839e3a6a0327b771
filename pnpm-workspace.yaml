packages:
  - packages/*
  - apps/*

# Both ship their binaries inside their packages, so neither needs its install script.
ignoredBuiltDependencies:
  - esbuild
  - webgpu
