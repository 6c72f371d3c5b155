"""Using a tournament's page as its secretary would."""

from playwright.sync_api import expect

from tests.web.pages.dashboard import Dashboard


class DeskPage(Dashboard):
    def start_round(self, number):
        self.tap(f"Start round {number}")
        self.submit("Pair and start")
        expect(self.page.get_by_role("heading", name=f"Round {number}", exact=True)).to_be_visible()

    def look_at_round(self, number):
        self.tap(f"Round {number}")

    def open_match(self, number):
        self.touch(self.page.locator("button.match").nth(number - 1))

    def submit(self, name):
        self.tap(name, self.sheet)
        expect(self.sheet).to_be_hidden()

    def type_result(self, match, one, other, button="Save the result"):
        self.open_match(match)
        for place, score in enumerate((one, other)):
            self.sheet.get_by_role("spinbutton").nth(place).fill(str(score))
        self.submit(button)

    def drawn(self):
        """The sides of the round that is shown, table by table, and then its byes."""
        sides = self.page.locator(".matches .match-side").evaluate_all(
            "all => all.map((side) => [...side.querySelectorAll('.seated')].map((e) => e.lastChild.data))"
        )
        byes = self.page.locator(".byes strong").all_inner_texts()
        return [*map(" & ".join, sides), *(each.removeprefix("Bye: ").removesuffix(".") for each in byes)]

    def standings(self):
        rows = self.page.locator(".standings-table tbody tr").evaluate_all(
            "all => all.map((tr) => [...tr.querySelectorAll('.entrant-name, td')].map((e) => e.textContent))"
        )
        return [(name, *map(int, figures)) for _, name, *figures in rows]
