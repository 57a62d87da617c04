packages:
  - packages/*

# Lets examples/, test/ and bench/ import both packages by name. The root cannot list them as
# `workspace:*` dependencies, because npm must be able to install it from git.
publicHoistPattern:
  - "@spinneret/*"

# These ship prebuilt binaries; their install scripts are only fallbacks.
allowBuilds:
  esbuild: false
  lmdb: false
  msgpackr-extract: false

minimumReleaseAgeExclude:
  - zod@4.7.4
