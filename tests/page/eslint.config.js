import js from "@eslint/js";
import globals from "globals";

const MARKUP = {
  selector: "MemberExpression[property.name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]",
  message: "Build elements instead, so that players' text stays text.",
};

const WORD = "/[A-Za-zÄÖÜäöüß]{3}/";
const SEARCH =
  "CallExpression[callee.property.name=/^(includes|startsWith|endsWith|indexOf|lastIndexOf|search|match|matchAll|split)$/]";
const WORDS = {
  selector: [
    `Literal[regex.pattern=${WORD}]`,
    `${SEARCH} > Literal[value=${WORD}]`,
    `${SEARCH} > TemplateLiteral > TemplateElement[value.raw=${WORD}]`,
    "BinaryExpression[operator=/^[!=]==$/] > Literal[value=/\\w \\w/]",
    ":matches(NewExpression, CallExpression)[callee.name=RegExp]",
  ].join(),
  message: "The page does not read the server's German. Use a package's field, or add one.",
};

const TOO_NEW = [
  ["AbortSignal", "any"],
  ["Object", "groupBy"],
  ["Map", "groupBy"],
  ["Promise", "withResolvers"],
  ["URL", "canParse"],
  [undefined, "checkVisibility"],
  [undefined, "showPopover"],
  [undefined, "startViewTransition"],
].map(([object, property]) => ({ object, property, message: "Safari 16.4 lacks it." }));

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...TOO_NEW],
      "no-restricted-syntax": ["error", MARKUP, WORDS],
    },
  },
  // Their patterns are for the page's own addresses, and for the tests.
  { files: ["**/routes.js", "**/probes.js"], rules: { "no-restricted-syntax": ["error", MARKUP] } },
];
