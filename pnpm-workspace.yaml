packages:
  - packages/*
  - apps/*
  - test

# Both ship their binaries inside their packages, so neither needs its install script.
ignoredBuiltDependencies:
  - esbuild
  - webgpu

# The scripts, the examples and each package's tests use what test/package.json names, so it is linked at the root.
# The linter still holds a package's sources to its own manifest.
publicHoistPattern:
  - "*"
