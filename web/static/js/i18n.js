// The page's language and its words. Rulings are worded by the server, in the language that we ask for.

import catalogue from "/texts.js";
import { preference, setPreference } from "./preferences.js";

/** Each language's own name, by its code. */
export const LANGUAGES = Object.fromEntries(Object.entries(catalogue).map(([code, { name }]) => [code, name]));

/** From the address, a page that was written in one language, this device's choice, or the browser's. */
export const language = [
  new URLSearchParams(location.search).get("language"),
  document.documentElement.dataset.language,
  preference("language"),
  ...navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]]),
  "en",
].find((code) => Object.hasOwn(LANGUAGES, code));

document.documentElement.lang = language;

/** Excel expects a semicolon wherever decimals are written with a comma. */
export const CSV_SEPARATOR = (0.5).toLocaleString().includes(",") ? "semicolon" : "comma";

const CATEGORIES = ["zero", "one", "two", "few", "many", "other"];
const sources = [language, "en"].map((code) => {
  const { locale, texts } = catalogue[code];
  const rules = new Intl.PluralRules(locale);
  const categories = CATEGORIES.filter((each) => rules.resolvedOptions().pluralCategories.includes(each));
  return { texts, plural: (amount, forms) => forms[categories.indexOf(rules.select(amount))] ?? forms.at(-1) };
});
const listFormat = new Intl.ListFormat(catalogue[language].locale);

/** The catalogue's `page.CODE`, filled in. What is not translated yet is in English. */
export function t(code, values = {}) {
  const source = sources.find(({ texts }) => texts[`page.${code}`]);
  if (!source) return code;
  return source.texts[`page.${code}`].replace(/\{(\w+)(?::([^}]*))?\}/g, (_, name, forms) =>
    forms ? source.plural(values[name], forms.split("|")) : values[name],
  );
}

/** "Ana, Ben and Zoë". */
export function listOf(names) {
  return listFormat.format(names);
}

export function chooseLanguage(code) {
  setPreference("language", code);
  const address = new URL(location.href);
  if (address.searchParams.has("language")) address.searchParams.set("language", code);
  history.replaceState(null, "", address);
  location.reload();
}
