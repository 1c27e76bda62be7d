"""The lab's pages."""

from flask import Blueprint

from engine.setup import Setup
from server.pages import setup_url

blueprint = Blueprint("lab", __name__)


@blueprint.app_template_global()
def lab_tabs(setup: Setup) -> list[tuple[str, str]]:
    return [("Demonstrate", setup_url("lab_demo.demo", setup))]
