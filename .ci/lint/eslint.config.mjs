import js from '@eslint/js';
import globals from 'globals';

export default [
  // Test data and examples are inputs, written as users write them.
  { ignores: ['**/testdata/', '**/node_modules/', 'programs/examples/', '.tools/', 'out/', 'dist/'] },
  js.configs.recommended,
  { files: ['**/*.js'], languageOptions: { sourceType: 'script' } },
  {
    files: ['models/**/*.js'],
    languageOptions: { sourceType: 'commonjs', globals: { host: 'readonly' } },
  },
  { files: ['models/internal/node/**/*.js', 'drivers/{node,delay,internal}/**/*.js', 'tools/{speed,names}/*.js', 'scripts/npm/*.js'], languageOptions: { sourceType: 'commonjs', globals: globals.node } },
  { files: ['programs/benchmarks/**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } }, rules: { 'no-unused-vars': ['error', { varsIgnorePattern: '^chain$', caughtErrors: 'none' }] } },
  { files: ['scripts/*.mjs'], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ['reports/page/*.js'], languageOptions: { sourceType: 'module' } },
  { files: ['models/internal/browser/**/*.js', 'drivers/chrome/**/*.js', 'reports/**/*.js'], languageOptions: { globals: globals.browser } },
];
