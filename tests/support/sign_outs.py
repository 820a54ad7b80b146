"""A player who keeps adding devices and signing them out, and remembers which must stay out."""

from dataclasses import replace

from tests.support import devices

NAME = "Odile"


class SignOuts:
    def __init__(self, crowd):
        self.crowd, self.owner, self.signed_out, self.keys = crowd, crowd.person(NAME), [], []
        assert self.owner.post("/name", name=NAME).text == ""
        self._add()

    def again(self):
        """Signs out the device that was added last time, and adds another."""
        assert devices.sign_out_the_other(self.owner).status == 302
        self.signed_out.append(self.other)
        self._add()

    def _add(self):
        self.other = devices.another_device(self.crowd, self.owner)
        self.keys.append(devices.new_key(self.other))

    def faults(self):
        if not (_is_the_player(self.owner) and _is_the_player(self.other)):
            yield "A device that was never signed out is a stranger."
        if back := sum(map(_is_the_player, self.signed_out)):
            yield f"{back} devices that were signed out are back."
        works = [NAME in devices.look(self.crowd.person(""), key).text for key in self.keys]
        if works != [False] * len(self.signed_out) + [True]:
            yield f"Only the last recovery key should work, but these do: {works}."


def _is_the_player(browser):
    # A copy, because a page gives a signed-out browser a new cookie.
    return replace(browser, cookies=dict(browser.cookies)).get("/").html.field("shown") == NAME
