import {globSync, readFileSync} from 'node:fs';
import js from '@eslint/js';
import globals from 'globals';

// A page joins its scripts into one module, so each sees what the others declare at the top level.
const declarations = /^(?:async )?(?:function\*?|class|const|let) (\{[^}]*\}|\w+)/gm;
const shared = globSync('host/formats/html/*.js')
  .flatMap(file => [...readFileSync(file, 'utf8').matchAll(declarations)])
  .flatMap(([, names]) => names.match(/\w+/g));

export default [
  js.configs.recommended,
  {
    languageOptions: {
      sourceType: 'script',
      globals: {
        ...globals.browser,
        Chart: 'readonly',
        ...Object.fromEntries(shared.map(name => [name, 'writable'])),
      },
    },
    rules: {
      'no-redeclare': ['error', {builtinGlobals: false}],
      'no-unused-vars': ['error', {vars: 'local'}],
    },
  },
];
