#!/usr/bin/env node
// This file is outside dist/, because package managers link a command only if it exists before the build.
require('node:module').enableCompileCache();
require('../dist/command.cjs');
