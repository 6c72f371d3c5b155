from playwright.sync_api import expect


def test_the_docs_page_lists_every_route_and_can_try_one_with_no_internet(server, open_page):
    page = open_page(f"{server.url}/docs")
    described = server.api.get(f"{server.url}/openapi.json").json()
    expect(page.locator(".opblock")).to_have_count(sum(map(len, described["paths"].values())))

    route = page.locator(".opblock[id$=-send_command]")
    route.locator(".opblock-summary-control").click()
    route.get_by_role("button", name="Execute").click()
    expect(route.locator(".live-responses-table")).to_contain_text("200")
    assert server.api.get("/tables/1").json()["game"]["setup"]["variant"] == "all-fives"


def test_fields_are_described_by_their_docstrings(server):
    schemas = server.api.get(f"{server.url}/openapi.json").json()["components"]["schemas"]
    assert "Names by seat" in schemas["NewGame"]["properties"]["players"]["description"]
