import js from "@eslint/js";

// The type checker knows the browser's and Node's globals, and reports an undefined name.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
