"""HTML pages with no outside resources. Jinja escapes everything that users wrote."""

from collections.abc import Mapping


def render(template: str, facts: Mapping[str, str], **context: object) -> str:
    """Fill a template that extends `base.html`. The `facts` are listed under the page's title."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader("pan_profiler.evaluation", "templates")
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return pages.get_template(template).render(facts=facts, **context)
