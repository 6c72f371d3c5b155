// Where entrants' names are typed or pasted.

import { h } from "../../js/dom.js";
import { t } from "../../js/i18n.js";
import { listField } from "../../js/setup/draft-fields.js";

export function namesField(draft, entering, note, attributes) {
  const kind = entering === "pairs" ? "pairs" : "people";
  return [
    listField(t("new.names"), draft, "names", { placeholder: t(`names.${kind}.example`), ...attributes }),
    h("p", { class: "muted small" }, t(`names.${kind}`), " ", note),
  ];
}
