"""Django's templates, except that a number is localised only by a filter that asks for it.

Most fractions in our templates are for machines, and a decimal comma would break a chart or clock.
"""

from typing import Any

from django.http import HttpRequest
from django.template.backends import django
from django.template.context import make_context
from django.utils.safestring import SafeString


class Template(django.Template):
    def render(self, context: Any = None, request: HttpRequest | None = None) -> SafeString:
        unlocalised = make_context(context, request)
        unlocalised.use_l10n = False
        html: SafeString = self.template.render(unlocalised)
        return html


class Templates(django.DjangoTemplates):
    def get_template(self, template_name: str) -> Template:
        return Template(super().get_template(template_name).template, self)
