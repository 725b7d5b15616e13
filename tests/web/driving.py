"""What a user does to a page, by the words that they see."""

from pathlib import Path

from playwright.sync_api import expect


def visit(page, service, address, title):
    page.goto(f"{service.url}/#{address}")
    arrive(page, title)


def arrive(page, title):
    expect(page.locator("main:not([aria-busy]) h1")).to_contain_text(title)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def follow(scope, name):
    scope.get_by_role("link", name=name, exact=True).first.click()


def enter(scope, fields):
    for label, value in fields.items():
        control = scope.get_by_label(label, exact=True)
        if control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(str(value))
        else:
            control.fill(str(value))


def download(page, button):
    with page.expect_download() as started:
        press(page, button)
    return Path(started.value.path())
