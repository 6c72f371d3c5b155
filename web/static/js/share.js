// Letting other devices in: a QR code for each kind of access, and a way to shut them out again.

import { request } from "./api.js";
import { button, choiceRow } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";
import { openSheet, refreshSheet } from "./sheet.js";
import { orToast } from "./toast.js";

/** `opens` names the `table` or the `tournament` that the links lead to. */
export function shareButton(opens = {}) {
  return button(h("span", { class: "wide-only" }, t("share.button")), () => openShareSheet(opens), {
    key: "share",
    symbol: "share",
    look: "quiet",
  });
}

/** One code at a time, so that whoever is meant to watch cannot scan the one that controls. */
export async function openShareSheet(opens, role = "watch") {
  const share = { access: await orToast(request("/access", { parameters: opens })), role, renewed: null };
  if (!share.access) return;
  const update = (changes) => {
    Object.assign(share, changes);
    refreshSheet();
  };
  const renew = async () => {
    const access = await orToast(
      request(`/access/${share.role}/renew`, { method: "POST", parameters: opens }),
    );
    if (access) update({ access, renewed: share.role });
  };
  const body = () => {
    const links = share.access.links.filter(
      (link) => !opens.table || !link.table || link.table === opens.table,
    );
    if (links.length === 0)
      return h(
        "div",
        { class: "empty" },
        icon("share"),
        h("p", {}, t("share.local")),
        h("code", {}, "dominoref serve --lan"),
      );
    const roles = [...new Set(links.map((link) => link.role))].map((each) => [each, t(`share.${each}`)]);
    return [
      choiceRow(t("share.title"), roles, share.role, (chosen) => update({ role: chosen })),
      h("p", {}, t(`share.${share.role}.help`)),
      links.filter((link) => link.role === share.role).map(code),
      h(
        "div",
        { key: "renew", class: "row spread" },
        h(
          "p",
          { class: "muted small", role: "status" },
          t(share.renewed === share.role ? "share.renewed" : "share.renew.help"),
        ),
        button(t("share.renew"), renew, { symbol: "repeat", look: "danger" }),
      ),
    ];
  };
  openSheet(() => ({ title: t("share.title"), body: body() }));
}

function code({ role, url, qr }) {
  return h(
    "div",
    { class: "share-code stack" },
    h("img", { src: qr, alt: t("share.code", { role: t(`share.${role}`) }) }),
    h("input", {
      readonly: true,
      value: url,
      "aria-label": t("share.link"),
      onfocus: (event) => event.target.select(),
    }),
  );
}
