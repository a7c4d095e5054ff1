packages:
  - packages/*
  - apps/*
  - benchmarks

allowBuilds:
  esbuild: false
  pnpm: false
