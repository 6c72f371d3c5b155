"""House rules that are saved under a name."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel

from referee.records.saved_rules import SavedRules, delete_rules, save_rules, saved_rules
from referee.rules.options import JsonValue
from web.access.guarded import router_for
from web.access.tokens import Role
from web.site import ThisSite

watch = router_for(Role.WATCH, "House rules")
control = router_for(Role.CONTROL, "House rules")
routers = (watch, control)


@dataclass(frozen=True)
class SavedRulesList:
    house_rules: tuple[SavedRules, ...]


class NamedRules(BaseModel, extra="forbid"):
    name: str
    variant: str
    options: dict[str, JsonValue] = {}


@watch.get("/house-rules")
def list_house_rules(site: ThisSite) -> SavedRulesList:
    """The saved house rules, by name."""
    return SavedRulesList(saved_rules(site.club.archive.database))


@control.put("/house-rules")
def save_house_rules(site: ThisSite, rules: NamedRules) -> SavedRulesList:
    """Save a variant with its options. They replace any of the same name."""
    save_rules(site.club.archive.database, rules.name, rules.variant, rules.options)
    return list_house_rules(site)


@control.delete("/house-rules")
def delete_house_rules(site: ThisSite, name: Annotated[str, Query(max_length=200)]) -> SavedRulesList:
    """Games that were played by them keep their options."""
    delete_rules(site.club.archive.database, name)
    return list_house_rules(site)
