"""A moderator with a browser of their own, who opens the admin's forms and fills them in."""

from django.contrib.auth.models import Group, Permission, User

from moderation.models import Action, Ban, RefusedWord, Report
from moderation.rights import GROUP
from tables.models import Table
from tests.support.client import Browser
from tests.support.cookies import player_id

PASSWORD = "six dice at midnight"


class Moderator(Browser):
    def log_in(self, password=PASSWORD):
        self.get("/admin/login/")
        return self.post("/admin/login/", username=self.name, password=password)

    def read(self, address):
        page = self.get(address)
        assert page.status == 200, page.text
        return page.text

    def fill(self, page, action, /, **fields):
        """What the action's form would send."""
        form = self.get(f"{page}{action}/")
        assert form.status == 200, form.text
        return {"reason": "House rules", "token": form.html.field("token")} | fields

    def send(self, page, action, /, **fields):
        """Gives the words of the page that the form leads to."""
        address = f"{page}{action}/"
        answer = self.post(address, **fields)
        if answer.status == 302:
            return self.read(answer.headers["Location"].replace("..", page))
        assert answer.status == 200, answer.text
        return answer.text

    def do(self, page, action, /, **fields):
        return self.send(page, action, **self.fill(page, action, **fields))


def enrol(name, rights=None):
    """A member of the group, or else someone with only these rights."""
    user = User.objects.create_user(name, password=PASSWORD, is_staff=True)
    if rights is None:
        user.groups.add(Group.objects.get(name=GROUP))
    else:
        user.user_permissions.set(Permission.objects.filter(codename__in=rights))
    return user


def id_of(tab):
    return player_id(tab.browser.cookies)


def player_page(tab):
    return f"/admin/tables/player/{id_of(tab)}/"


def table_page(tab):
    return f"/admin/tables/table/{Table.objects.get(code=tab.code).id}/"


def latest(model):
    return f"/admin/moderation/{model._meta.model_name}/{model.objects.latest('id').id}/"


def report(tab, seat, reason="name", **fields):
    """Gives the words that the player is answered with."""
    return tab.browser.post(f"/t/{tab.code}/report", seat=seat, reason=reason, **fields).text


def everything(site):
    models = Action, Ban, RefusedWord, Report
    return [*site.stored(), *(list(model.objects.order_by("id").values()) for model in models)]
